package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A checkpoint that takes each entry at once. */
final class Stored implements Checkpoint {
    private final Map<String, byte[]> values = new HashMap<>();
    int writes;

    @Override
    public Set<String> keys() {
        return values.keySet();
    }

    @Override
    public byte[] get(String key) {
        return values.get(key);
    }

    void store(OriginHistory history) {
        List<CheckpointEntry> entries = new ArrayList<>();
        history.drainTo(entries);
        writes += entries.size();
        entries.forEach(entry -> values.compute(entry.key(), (key, old) -> entry.value()));
    }
}
