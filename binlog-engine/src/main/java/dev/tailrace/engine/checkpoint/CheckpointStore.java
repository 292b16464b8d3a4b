package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.Set;

/** Keeps a checkpoint between runs. Calls come one at a time. */
public interface CheckpointStore extends Checkpoint, AutoCloseable {
    /** Keeps nothing, so that every run is the first. */
    CheckpointStore NONE = new CheckpointStore() {
        @Override
        public Set<String> keys() {
            return Set.of();
        }

        @Override
        public byte[] get(String key) {
            throw new IllegalArgumentException("The checkpoint has no key " + key);
        }

        @Override
        public void put(CheckpointEntry entry) {}

        @Override
        public void commit() {}

        @Override
        public void close() {}
    };

    /** The entry counts only from the next {@link #commit}, but need not stay in memory until then. */
    void put(CheckpointEntry entry);

    /** Makes all entries durable, or none of them. */
    void commit();

    @Override
    void close();
}
