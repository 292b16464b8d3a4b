package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A store that shows only what was committed, and whose disk fills on cue. */
final class MemoryStore implements CheckpointStore {
    private final Map<String, byte[]> committed = new HashMap<>();
    private final List<CheckpointEntry> pending = new ArrayList<>();
    volatile String keyThatFillsTheDisk = "";

    @Override
    public synchronized Set<String> keys() {
        return Set.copyOf(committed.keySet());
    }

    @Override
    public synchronized byte[] get(String key) {
        return committed.get(key);
    }

    @Override
    public synchronized void put(CheckpointEntry entry) {
        if (entry.key().equals(keyThatFillsTheDisk)) {
            throw new TailraceException("No space left on device");
        }
        pending.add(entry);
    }

    @Override
    public synchronized void commit() {
        pending.forEach(entry -> committed.compute(entry.key(), (key, old) -> entry.value()));
        pending.clear();
    }

    @Override
    public synchronized void close() {
        pending.clear();
    }

    Position position() {
        Progress progress = Progress.in(this);
        return progress == null ? null : progress.position();
    }
}
