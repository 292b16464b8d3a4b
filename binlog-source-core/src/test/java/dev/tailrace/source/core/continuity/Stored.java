package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A checkpoint that takes each entry at once. */
final class Stored implements Checkpoint, ChangeListener {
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

    @Override
    public void onCheckpointEntry(CheckpointEntry entry) {
        writes++;
        values.compute(entry.key(), (key, old) -> entry.value());
    }

    @Override
    public void onChange(ChangeEvent event, int size) {}

    @Override
    public void onPosition(Position position) {}

    @Override
    public void onIdle() {}
}
