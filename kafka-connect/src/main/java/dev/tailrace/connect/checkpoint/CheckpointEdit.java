package dev.tailrace.connect.checkpoint;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.engine.filter.TablePatterns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An operator's changes to the checkpoint of a stopped connector, which are stored together. */
public final class CheckpointEdit {
    private final Map<String, byte @Nullable []> values = new HashMap<>();
    private boolean clears;

    /** Drops all that is stored, but not what this edit adds. */
    public void clear() {
        clears = true;
    }

    public void put(CheckpointEntry entry) {
        values.put(StoreKeys.ENTRY + entry.key(), entry.value());
    }

    public void requestSnapshot(List<String> patterns) {
        TablePatterns.check(patterns);
        values.put(StoreKeys.SNAPSHOT_REQUEST + UUID.randomUUID(), StoredRequests.encode(patterns));
    }

    /** Closes the store. */
    public void applyTo(ConnectorStore store) {
        try (store) {
            Map<String, byte[]> stored = store.takeOver();
            Map<String, byte @Nullable []> changes = new HashMap<>();
            if (clears) {
                stored.keySet().forEach(name -> changes.put(name, null));
            } else if (stored.isEmpty() && !values.isEmpty()) {
                throw new ConfigurationException("The connector has no checkpoint to change. Make a start request.");
            }
            changes.putAll(values);
            store.commit(changes);
        }
    }
}
