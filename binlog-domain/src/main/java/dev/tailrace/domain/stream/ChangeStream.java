package dev.tailrace.domain.stream;

import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import org.jspecify.annotations.Nullable;

/**
 * The committed changes of a group of servers or of some files, over as many connections as it takes. The reading
 * thread makes every call but {@link #cancel}.
 */
public interface ChangeStream extends AutoCloseable {
    /** What lasts for one connection. */
    record Reading(LogReader reader, Snapshot snapshot) implements AutoCloseable {
        @Override
        public void close() {
            try (reader) {
                snapshot.close();
            }
        }
    }

    /**
     * Close each connection before making the next.
     *
     * @param from the last position that was given, or stored; null to begin at the request's start
     * @param skip the operator's, which may be their consent to a server whose log differs
     * @throws TransientException if trying again may work
     */
    Reading connect(@Nullable Position from, @Nullable Skip skip);

    /** Makes the call that the reading thread is in, and all later ones, end at once. Any thread may call it. */
    void cancel();

    @Override
    default void close() {}
}
