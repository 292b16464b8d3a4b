package dev.tailrace.domain.source;

import dev.tailrace.domain.error.DecodeException;

/**
 * Decodes the bytes of binlog or relay log files, given in order and in chunks of any size. One thread calls it, and
 * its listener is called on that thread. After a {@link DecodeException}, every whole transaction before the fault has
 * been reported and the decoder is spent.
 */
public interface BinlogDecoder extends AutoCloseable {
    /** The bytes that follow are the start of a file. Positions and errors carry its name. */
    void startFile(String name);

    /** The array stays the caller's. */
    void accept(byte[] bytes, int offset, int length);

    /** @throws DecodeException if the file is cut short, unless the server is still writing it */
    void endFile();

    @Override
    void close();
}
