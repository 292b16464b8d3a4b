package dev.tailrace.domain.stream;

import org.jspecify.annotations.Nullable;

/** Reads a binlog, on one thread. It knows nothing of what becomes of the values that it returns. */
public interface LogReader extends AutoCloseable {
    /**
     * Waits for the next item. A {@link Boundary} comes before the first transaction, and {@link StreamItem.Idle}
     * before each wait.
     *
     * @throws TransientException if the connection fails, after which the reader is spent
     */
    StreamItem next();

    /** Where it stands, or null unless that is between two transactions with nothing left to return. */
    default @Nullable ReadPlace place() {
        return null;
    }

    @Override
    default void close() {}
}
