package dev.tailrace.engine.pipeline;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ReadingObserver;
import dev.tailrace.domain.source.SnapshotProgress;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what the source reports into batches, on the reading thread. It takes no lock until a batch is handed over:
 * when enough bytes have gathered, or as soon as the source has nothing more.
 */
final class Batcher implements ChangeListener {
    /** What a batch weighs beyond its contents, so that empty ones cannot pile up without bound. */
    private static final int BATCH_OVERHEAD = 512;

    /** How long changes and the position may wait while the source skips filtered transactions. */
    private static final long MAX_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Consumer<ChangeBatch> batches;
    private final Runnable onConnected;
    private final ReadingObserver observer;
    private final long batchBytes;
    private final UnfinishedTransactions unfinished;

    private List<ChangeEvent> events = new ArrayList<>();
    private List<CheckpointEntry> entries = new ArrayList<>();
    private long bytes;
    private @Nullable Position position;
    private @Nullable SnapshotProgress snapshot;
    private boolean copying;
    private boolean moved;
    private long handedOverAt;
    private boolean connected;

    // What was reported after the position, and is void if the link fails.
    private int openEvents;
    private long openBytes;
    private final List<CheckpointEntry> openEntries = new ArrayList<>();

    Batcher(
            @Nullable Progress stored,
            long batchBytes,
            Consumer<ChangeBatch> batches,
            Runnable onConnected,
            ReadingObserver observer) {
        this.observer = observer;
        this.batches = batches;
        this.onConnected = onConnected;
        this.batchBytes = batchBytes;
        this.position = stored == null ? null : stored.position();
        this.unfinished = new UnfinishedTransactions(stored == null ? List.of() : stored.unfinished());
    }

    @Override
    public void onChange(ChangeEvent event, int size) {
        if (unfinished.isRepeat(event)) {
            return;
        }
        events.add(event);
        openEvents++;
        openBytes += size;
        // Only a transaction that fills a batch by itself is split, and its last part travels with its position.
        // Snapshot rows cannot be counted off, so they come in small groups that stay whole.
        if (openBytes >= batchBytes && !event.last() && event.type() != ChangeType.SNAPSHOT) {
            unfinished.record(events.subList(events.size() - openEvents, events.size()));
            closeEvents();
            handOver();
        }
    }

    @Override
    public void onCheckpointEntry(CheckpointEntry entry) {
        openEntries.add(entry);
    }

    @Override
    public void onPosition(Position reached) {
        boolean empty = openEvents == 0;
        unfinished.forgetBefore(reached, position);
        position = reached;
        moved = true;
        closeEvents();
        closeEntries();
        if (!connected) {
            connected = true;
            onConnected.run();
            handOver();
        } else if (bytes >= batchBytes || (empty && System.nanoTime() - handedOverAt > MAX_WAIT_NANOS)) {
            handOver();
        }
    }

    @Override
    public void onIdle() {
        if (moved) {
            handOver();
        }
    }

    @Override
    public void onSnapshotProgress(SnapshotProgress progress) {
        // The observer hears only that a copy begins. How far it has got counts once the batch is acknowledged.
        if (!copying && progress.tablesLeft() > 0) {
            observer.onSnapshotProgress(progress);
        }
        copying = progress.tablesLeft() > 0;
        snapshot = progress;
        moved = true;
    }

    @Override
    public void onServer(String address, String identity) {
        observer.onServer(address, identity);
    }

    @Override
    public void onServerStalled(TailraceException why) {
        observer.onServerStalled(why);
    }

    @Override
    public void onServerKeepingUp() {
        observer.onServerKeepingUp();
    }

    @Override
    public void onTransaction(Transaction transaction) {
        observer.onTransaction(transaction);
    }

    @Override
    public void onEndOfLog(Position end) {
        observer.onEndOfLog(end);
    }

    /** The connection has ended. Whole transactions are handed over; the next connection reports the rest again. */
    void disconnected() {
        events.subList(events.size() - openEvents, events.size()).clear();
        openEvents = 0;
        openBytes = 0;
        openEntries.clear();
        connected = false;
        unfinished.expectRepeats();
        onIdle();
    }

    private void closeEvents() {
        bytes += openBytes;
        openEvents = 0;
        openBytes = 0;
    }

    private void closeEntries() {
        if (openEntries.isEmpty()) {
            return;
        }
        for (CheckpointEntry entry : openEntries) {
            bytes += ChangeBatch.sizeOf(entry);
        }
        entries.addAll(openEntries);
        openEntries.clear();
    }

    /** Hands over all but the open events, which start the next batch. */
    private void handOver() {
        Progress progress =
                new Progress(requireNonNull(position, "A change came before any position"), unfinished.all());
        ChangeBatch batch = new ChangeBatch(events, entries, progress, snapshot, bytes + BATCH_OVERHEAD);
        List<ChangeEvent> open = events.subList(events.size() - openEvents, events.size());
        events = new ArrayList<>(events.size());
        events.addAll(open);
        open.clear();
        entries = new ArrayList<>();
        snapshot = null;
        bytes = 0;
        moved = false;
        batches.accept(batch);
        handedOverAt = System.nanoTime();
    }
}
