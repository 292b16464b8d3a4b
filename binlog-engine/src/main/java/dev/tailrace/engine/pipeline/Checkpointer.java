package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.monitor.SinkMeter;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the store level with what the sink has acknowledged. The delivering thread only notes the progress; another
 * thread waits for the disk.
 */
final class Checkpointer {
    private final CheckpointStore store;
    private final SinkMeter meter;
    private volatile @Nullable Progress acknowledged;
    private @Nullable Progress committed;
    private boolean uncommittedEntries;

    // After a failed write the store may hold some of a batch's entries, which must never be committed.
    private boolean usable = true;

    Checkpointer(CheckpointStore store, SinkMeter meter) {
        this.meter = meter;
        this.store = store;
    }

    void acknowledge(ChangeBatch batch) {
        if (batch.entries().isEmpty()) {
            acknowledged = batch.progress();
        } else {
            acknowledgeWithEntries(batch);
        }
    }

    /** Makes the acknowledged progress durable, if it has moved. */
    @SuppressWarnings("ReferenceEquality") // Each batch brings a new one. A needless commit does no harm.
    synchronized void commit() {
        Progress progress = acknowledged;
        if (usable && progress != null && (uncommittedEntries || progress != committed)) {
            usable = false;
            store.put(progress.toEntry());
            store.commit();
            usable = true;
            meter.checkpointed();
            committed = progress;
            uncommittedEntries = false;
        }
    }

    /** Commits for the last time. What a stalled sink acknowledges later is ignored. */
    synchronized void close() {
        try (store) {
            commit();
        } finally {
            usable = false;
        }
    }

    private synchronized void acknowledgeWithEntries(ChangeBatch batch) {
        if (usable) {
            usable = false;
            for (CheckpointEntry entry : batch.entries()) {
                store.put(entry);
            }
            usable = true;
            uncommittedEntries = true;
            acknowledged = batch.progress();
        }
    }
}
