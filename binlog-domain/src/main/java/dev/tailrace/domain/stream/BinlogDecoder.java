package dev.tailrace.domain.stream;

import dev.tailrace.domain.error.DecodeException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytes of binlog or relay log files, given in order and in chunks of any size, into transactions. One thread
 * calls it. After a {@link DecodeException}, every whole transaction before the fault has been returned and the decoder
 * is spent.
 */
public interface BinlogDecoder extends AutoCloseable {
    /** The bytes that follow are the start of a file. Positions and errors carry its name. */
    void startFile(String name);

    /** The array is in use until {@link #next} has returned null. */
    void feed(byte[] bytes, int offset, int length);

    /** Null if that takes more bytes. */
    @Nullable
    CommittedTransaction next();

    /** @throws DecodeException if the file is cut short, unless the server is still writing it */
    void endFile();

    @Override
    void close();
}
