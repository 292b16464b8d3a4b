package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.monitor.SinkMeter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the store level with what the sink has acknowledged. The delivering thread only notes the progress; another
 * thread waits for the disks, first the sink's and then the store's.
 */
final class Checkpointer {
    /** Beyond this, the delivering thread waits for a commit to end rather than hold more entries in memory. */
    private static final long MAX_HELD_BYTES = 1 << 20;

    private final CheckpointStore store;
    private final ChangeSink sink;
    private final SinkMeter meter;
    /** Held throughout a commit, and taken before this object's own lock. */
    private final Object commitLock = new Object();

    private @Nullable Progress uncommitted;
    private boolean uncommittedEvents;
    private final List<CompletableFuture<Void>> awaitingCommit = new ArrayList<>();
    // Entries that come during a commit belong to a later position, so they stay out of the store until it ends.
    private boolean committing;
    private final List<CheckpointEntry> held = new ArrayList<>();
    private long heldBytes;
    // After a failure the store may hold some of a batch's entries, or the sink may have lost what it acknowledged.
    private boolean usable = true;

    Checkpointer(CheckpointStore store, ChangeSink sink, SinkMeter meter) {
        this.store = store;
        this.sink = sink;
        this.meter = meter;
    }

    synchronized void acknowledge(ChangeBatch batch) throws InterruptedException {
        while (committing && heldBytes > MAX_HELD_BYTES) {
            wait();
        }
        if (!usable) {
            return;
        }
        for (CheckpointEntry entry : batch.entries()) {
            held.add(entry);
            heldBytes += ChangeBatch.sizeOf(entry);
        }
        if (!committing) {
            putHeld();
        }
        awaitingCommit.addAll(batch.stored());
        uncommitted = batch.progress();
        uncommittedEvents |= !batch.events().isEmpty();
    }

    /**
     * Makes the acknowledged progress durable, if it has moved.
     *
     * @throws TransientException if the sink cannot be synced yet; a later commit may work
     */
    void commit() {
        synchronized (commitLock) {
            Commit commit = beginCommit();
            if (commit == null) {
                return;
            }
            try {
                store(commit);
                endCommit(true);
            } catch (TransientException e) {
                postpone(commit);
                throw e;
            } catch (RuntimeException | Error e) {
                endCommit(false);
                throw e;
            }
        }
    }

    /** Commits for the last time. What a stalled sink acknowledges later is ignored. */
    void finish() {
        synchronized (commitLock) {
            try {
                commit();
            } finally {
                synchronized (this) {
                    usable = false;
                }
            }
        }
    }

    void close() {
        try (store) {
            finish();
        }
    }

    private record Commit(Progress progress, boolean coversEvents, List<CompletableFuture<Void>> stored) {}

    private synchronized @Nullable Commit beginCommit() {
        if (!usable || uncommitted == null) {
            return null;
        }
        putHeld();
        Commit commit = new Commit(uncommitted, uncommittedEvents, List.copyOf(awaitingCommit));
        awaitingCommit.clear();
        uncommitted = null;
        uncommittedEvents = false;
        committing = true;
        return commit;
    }

    private void store(Commit commit) {
        if (commit.coversEvents && !store.equals(CheckpointStore.NONE) && sink instanceof SyncingSink syncing) {
            syncing.sync();
        }
        store.put(commit.progress.toEntry());
        store.commit();
        meter.checkpointed();
        commit.stored.forEach(stored -> stored.complete(null));
    }

    private synchronized void postpone(Commit commit) {
        uncommitted = Objects.requireNonNullElse(uncommitted, commit.progress);
        uncommittedEvents = true;
        awaitingCommit.addAll(commit.stored);
        endCommit(true);
    }

    private synchronized void endCommit(boolean stillUsable) {
        committing = false;
        usable = stillUsable;
        notifyAll();
    }

    private void putHeld() {
        usable = false;
        for (CheckpointEntry entry : held) {
            store.put(entry);
        }
        usable = true;
        held.clear();
        heldBytes = 0;
    }
}
