package dev.tailrace.client;

import dev.tailrace.domain.bytes.ByteReader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events that a server sends after a dump command, each as its bytes. One thread reads them. */
public interface BinlogDump {
    /**
     * The next event with its checksum still attached, or null once the server ends the dump. If it starts at index 0,
     * its array is the caller's to keep. Otherwise it is valid until the next call.
     */
    @Nullable
    ByteReader next();

    /** Whether {@link #next} has something to go on with, and so need not wait for the server to commit more. */
    boolean ready();

    /** Shows the events that have arrived and are yet to be read. */
    void peekAll(Consumer<ByteReader> events);

    /** From now on, a large event may come as its header alone, and so takes no memory. */
    void passOverLargeBodies();
}
