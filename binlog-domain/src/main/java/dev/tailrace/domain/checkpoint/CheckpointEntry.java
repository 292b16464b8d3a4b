package dev.tailrace.domain.checkpoint;

import org.jspecify.annotations.Nullable;

/**
 * A change to one value of a {@link Checkpoint}. Each value begins with the version of its own format.
 *
 * @param value null to remove the key; never changed afterwards
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are handed over and stored, never compared.
public record CheckpointEntry(String key, byte @Nullable [] value) {
    public static CheckpointEntry removal(String key) {
        return new CheckpointEntry(key, null);
    }
}
