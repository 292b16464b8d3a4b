package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one connection's changes into batches, on the reading thread. It takes no lock until a batch is handed over:
 * when enough bytes have gathered, or as soon as the source has nothing more.
 */
final class Batcher {
    /** What a batch weighs beyond its contents, so that empty ones cannot pile up without bound. */
    private static final int BATCH_OVERHEAD = 512;

    /** How long changes and the position may wait while the source passes filtered transactions. */
    private static final long MAX_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final PendingCheckpoint checkpoint;
    private final long batchBytes;
    private final @Nullable CheckpointingSink keeper;
    private final boolean wholeTransactions;
    private final int maxTables;
    private final Set<TableName> tables = new HashSet<>();
    private final Consumer<ChangeBatch> batches;

    private List<ChangeEvent> events = new ArrayList<>();
    private long bytes;
    private @Nullable SnapshotProgress snapshot;
    private List<CompletableFuture<Void>> stored = new ArrayList<>();
    private boolean hasNews;
    private boolean hasHandedOver;
    /** Whether the batch must end with the current transaction. */
    private boolean alone;

    private long handedOverAt;

    // The changes at the end whose transaction has not ended.
    private int openEvents;
    private long openBytes;

    /** @param keeper the sink, if it keeps its own checkpoint */
    Batcher(
            PendingCheckpoint checkpoint,
            long batchBytes,
            @Nullable CheckpointingSink keeper,
            Consumer<ChangeBatch> batches) {
        wholeTransactions = keeper != null && keeper.commitsWholeTransactions();
        maxTables = keeper == null ? Integer.MAX_VALUE : keeper.maxTablesPerBatch();
        this.keeper = keeper;
        this.checkpoint = checkpoint;
        this.batchBytes = batchBytes;
        this.batches = batches;
    }

    void add(ChangeEvent change, int size) {
        if (openEvents == 0 && keeper != null && keeper.takesAlone(change)) {
            flush();
            alone = true;
        }
        if (maxTables < Integer.MAX_VALUE && change instanceof RowChange row) {
            tables.add(row.definition().name());
        }
        events.add(change);
        openEvents++;
        openBytes += size;
        // Only a transaction that fills a batch by itself is split, and its last part travels with its position.
        // Snapshot rows cannot be counted off, so they come in small groups that stay whole.
        if (openBytes >= batchBytes && !change.last() && !change.type().isOfSnapshot()) {
            checkpoint.noteDeliveredPart(open());
            closeEvents();
            handOver();
            // Or the start of another large transaction could join its end, and put off the commit without limit.
            alone = wholeTransactions;
        }
    }

    /** The checkpoint has moved past the changes so far. A connection's first position is handed over at once. */
    void endTransaction() {
        boolean empty = openEvents == 0;
        closeEvents();
        hasNews = true;
        alone |= tables.size() >= maxTables;
        if (!hasHandedOver
                || alone
                || bytes + checkpoint.entryBytes() >= batchBytes
                || (empty && System.nanoTime() - handedOverAt > MAX_WAIT_NANOS)) {
            handOver();
        }
    }

    /** It counts once the sink has acknowledged the changes so far. */
    void attach(SnapshotProgress progress) {
        snapshot = progress;
        hasNews = true;
    }

    /** It is completed once a checkpoint covers the changes so far. */
    void attach(CompletableFuture<Void> whenStored) {
        stored.add(whenStored);
        hasNews = true;
    }

    /** Call it between transactions. */
    void flush() {
        if (hasNews) {
            handOver();
        }
    }

    /** The connection has ended. Whole transactions are handed over, and the next connection starts the rest again. */
    void end() {
        open().clear();
        flush();
    }

    private List<ChangeEvent> open() {
        return events.subList(events.size() - openEvents, events.size());
    }

    private void closeEvents() {
        bytes += openBytes;
        openEvents = 0;
        openBytes = 0;
    }

    private void handOver() {
        long weight = bytes + checkpoint.entryBytes() + BATCH_OVERHEAD;
        ChangeBatch batch = new ChangeBatch(
                events, checkpoint.takeEntries(), checkpoint.progress(), snapshot, stored, weight, alone);
        alone = false;
        tables.clear();
        stored = new ArrayList<>();
        events = new ArrayList<>(events.size());
        snapshot = null;
        bytes = 0;
        hasNews = false;
        batches.accept(batch);
        hasHandedOver = true;
        handedOverAt = System.nanoTime();
    }
}
