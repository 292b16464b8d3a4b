package dev.tailrace.sink.kafka;

import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.BatchId;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.json.JsonFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends batches on a thread of its own, and commits when no more are waiting. A commit takes several round trips, so
 * a busy sink makes few large ones, and a quiet one commits each change at once.
 */
class KafkaSink implements ChangeSink {
    /** Consumers see nothing until the commit, and Kafka aborts a transaction that stays open. */
    private static final long MAX_OPEN_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Between commits that only move the position, as when the source is busy with other tables. */
    private static final long IDLE_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private record Write(Batch batch, CompletableFuture<Void> acknowledgement) {}

    private final Committer committer;
    private final JsonFormat format;
    private final Optional<TableFilter> addedTables;
    private final BlockingQueue<Write> waiting = new LinkedBlockingQueue<>();
    private final Thread sending = Daemons.named("tailrace-kafka-send").newThread(this::run);
    private long nextIdleCommit = System.nanoTime();

    // The oldest batch that failed, and why. No later one may pass it.
    private @Nullable BatchId awaited;
    private @Nullable Throwable failure;

    KafkaSink(Committer committer, JsonFormat format, Optional<TableFilter> addedTables) {
        this.addedTables = addedTables;
        this.format = format;
        this.committer = committer;
    }

    @Override
    public void check() {
        committer.check();
    }

    @Override
    public void open() {
        sending.start();
    }

    @Override
    public boolean takesSnapshotMarkers() {
        return format.hasSnapshotMarkers();
    }

    @Override
    public Extras extras() {
        return format.extras();
    }

    @Override
    public Optional<TableFilter> addedTables() {
        return addedTables;
    }

    @Override
    public boolean ignoresUpdatesOf(TableName table) {
        return addedTables.filter(outbox -> outbox.admits(table)).isPresent();
    }

    /** The engine's bound on bytes is the only one. */
    @Override
    public int maxBatchesInFlight() {
        return Integer.MAX_VALUE;
    }

    /** A commit holds no more than this, and reading waits until it is durable. */
    @Override
    public OptionalLong preferredBytesInFlight() {
        return OptionalLong.of(20 << 20);
    }

    @Override
    public synchronized CompletionStage<?> write(Batch batch) {
        if (failure != null && !batch.id().equals(awaited)) {
            return CompletableFuture.failedFuture(failure);
        }
        failure = null;
        awaited = null;
        Write write = new Write(batch, new CompletableFuture<>());
        waiting.add(write);
        return write.acknowledgement;
    }

    @Override
    public void close() {
        sending.interrupt();
        try {
            sending.join();
            committer.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        while (!Thread.currentThread().isInterrupted()) {
            List<Write> group = new ArrayList<>();
            try {
                sendGroup(group);
                // Reading goes on while the commit ends. The last batch is kept back, to carry any failure.
                committer.commit(() -> acknowledge(group.subList(0, group.size() - 1)));
                acknowledge(group);
            } catch (InterruptedException e) {
                return;
            } catch (Throwable e) {
                fail(group, e);
            }
        }
    }

    private void sendGroup(List<Write> group) throws InterruptedException {
        Write next = waiting.take();
        long deadline = System.nanoTime() + MAX_OPEN_NANOS;
        boolean idle = true;
        while (next != null) {
            group.add(next);
            committer.send(next.batch);
            idle &= next.batch.events().isEmpty();
            long now = System.nanoTime();
            next = now - deadline > 0 ? null : waiting.poll(idle ? nextIdleCommit - now : 0, TimeUnit.NANOSECONDS);
        }
        if (idle) {
            nextIdleCommit = System.nanoTime() + IDLE_INTERVAL_NANOS;
        }
    }

    /** Takes them out of the list. */
    private static void acknowledge(List<Write> writes) {
        writes.forEach(write -> write.acknowledgement.complete(null));
        writes.clear();
    }

    private void fail(List<Write> group, Throwable cause) {
        synchronized (this) {
            waiting.drainTo(group);
            awaited = group.get(0).batch.id();
            failure = cause;
        }
        group.forEach(write -> write.acknowledgement.completeExceptionally(cause));
    }
}
