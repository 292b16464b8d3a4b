package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A batch, with what the engine needs once it is acknowledged.
 *
 * @param entries the source's own checkpoint entries
 * @param progress how far the sink has got once it has this batch
 * @param snapshot how far a snapshot has got by then; null if this batch brings no news of one
 * @param stored to be completed once a checkpoint covers the batch
 * @param bytes the memory that the batch keeps alive
 * @param alone whether it may be joined with no other
 */
record ChangeBatch(
        List<ChangeEvent> events,
        List<CheckpointEntry> entries,
        Progress progress,
        @Nullable SnapshotProgress snapshot,
        List<CompletableFuture<Void>> stored,
        long bytes,
        boolean alone)
        implements Batch, BoundedQueue.Sized {
    /** Consecutive batches as one. */
    static ChangeBatch join(List<ChangeBatch> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<ChangeEvent> events = new ArrayList<>();
        List<CheckpointEntry> entries = new ArrayList<>();
        SnapshotProgress snapshot = null;
        List<CompletableFuture<Void>> stored = new ArrayList<>();
        long bytes = 0;
        for (ChangeBatch part : parts) {
            events.addAll(part.events);
            entries.addAll(part.entries);
            snapshot = part.snapshot == null ? snapshot : part.snapshot;
            stored.addAll(part.stored);
            bytes += part.bytes;
        }
        return new ChangeBatch(events, entries, parts.get(parts.size() - 1).progress, snapshot, stored, bytes, false);
    }

    static long sizeOf(CheckpointEntry entry) {
        byte[] value = entry.value();
        return entry.key().length() + (value == null ? 0L : value.length);
    }

    @Override
    public List<ChangeEvent> events() {
        return Collections.unmodifiableList(events);
    }

    @Override
    public List<CheckpointEntry> checkpoint() {
        List<CheckpointEntry> all = new ArrayList<>(entries);
        all.add(progress.toEntry());
        return Collections.unmodifiableList(all);
    }

    @Override
    public boolean endsBetweenTransactions() {
        return progress.unfinished().isEmpty();
    }
}
