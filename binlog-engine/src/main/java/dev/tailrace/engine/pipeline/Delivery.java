package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.monitor.SinkMeter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes batches to the sink in order, retries them, and passes on the unbroken run of those that are acknowledged. */
final class Delivery {
    private static final CompletableFuture<?> NOTHING_TO_WRITE = CompletableFuture.completedFuture(null);

    private final ChangeSink sink;
    private final boolean sinkKeepsCheckpoint;
    private final boolean wholeTransactions;
    private final BoundedQueue<ChangeBatch> queue;
    private final Checkpointer checkpointer;
    private final SinkMeter meter;
    private final StopSignal stop;
    private final Backoff backoff;
    private final StallWatch stalls;
    private final Duration ackTimeout;
    private final long batchBytes;
    private final CompletableFuture<Void> started;

    private final Deque<Write> inFlight = new ArrayDeque<>();
    private final Deque<ChangeBatch> toRepeat = new ArrayDeque<>();
    private boolean pastFirstBatch;
    private @Nullable Position reached;
    private @Nullable Position lostAt;

    /** @param startedAt when the call returned, and the wait for its acknowledgement began */
    private record Write(ChangeBatch batch, CompletableFuture<?> acknowledgement, long calledAt, long startedAt) {}

    Delivery(
            ChangeSink sink,
            @Nullable CheckpointingSink keeper,
            BoundedQueue<ChangeBatch> queue,
            Checkpointer checkpointer,
            Limits limits,
            SinkMeter meter,
            StopSignal stop,
            CompletableFuture<Void> started) {
        this.started = started;
        this.sink = sink;
        this.sinkKeepsCheckpoint = keeper != null;
        this.wholeTransactions = keeper != null && keeper.commitsWholeTransactions();
        this.queue = queue;
        this.checkpointer = checkpointer;
        this.meter = meter;
        this.stop = stop;
        this.backoff = new Backoff(meter.name(), "retrying", limits.retry(), meter.retries(), stop);
        this.stalls = new StallWatch(meter.name(), limits);
        this.ackTimeout = limits.ackTimeout();
        this.batchBytes = limits.batchBytes();
    }

    /**
     * Returns once the queue is drained, or after a stop once the batches that the sink has are settled.
     *
     * @throws TransientException if a sink that commits whole transactions has lost what it had not committed
     */
    void run() throws InterruptedException {
        while (!inFlight.isEmpty() || !(stop.isRaised() || (toRepeat.isEmpty() && queue.isDrained()))) {
            if (!settleOldest() && !writeNext()) {
                queue.awaitNews(nanosLeft());
            }
        }
    }

    /** For another thread to call now and then, because this one cannot notice that it is stuck inside the sink. */
    void checkForStall() {
        stalls.check();
    }

    private boolean writeNext() {
        // The first batch holds the starting position. It goes alone, so that a crash cannot lose where we began.
        if (stop.isRaised() || inFlight.size() >= (started.isDone() ? sink.maxBatchesInFlight() : 1)) {
            return false;
        }
        ChangeBatch batch = toRepeat.isEmpty() ? nextBatch() : toRepeat.remove();
        if (batch == null) {
            return false;
        }
        long calledAt = System.nanoTime();
        inFlight.add(new Write(batch, write(batch), calledAt, System.nanoTime()));
        return true;
    }

    /** The next batch, grown by those that came behind it while the sink was busy; null if none waits. */
    private @Nullable ChangeBatch nextBatch() {
        List<ChangeBatch> parts = new ArrayList<>();
        long room = batchBytes;
        for (ChangeBatch part = queue.poll(Long.MAX_VALUE);
                part != null;
                part = pastFirstBatch && !part.alone() ? pollToJoin(room) : null) {
            parts.add(part);
            room -= part.bytes();
        }
        return parts.isEmpty() ? null : ChangeBatch.join(parts);
    }

    private @Nullable ChangeBatch pollToJoin(long room) {
        return queue.pollIf(next -> !next.alone() && next.bytes() <= room);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is read from the acknowledgement itself.
    private CompletableFuture<?> write(ChangeBatch batch) {
        if (batch.events().isEmpty() && !sinkKeepsCheckpoint) {
            return NOTHING_TO_WRITE;
        }
        stalls.enter();
        try {
            CompletableFuture<?> acknowledgement = sink.write(batch).toCompletableFuture();
            if (!acknowledgement.isDone()) {
                acknowledgement.whenComplete((result, failure) -> queue.wake());
            }
            return acknowledgement;
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        } finally {
            stalls.leave();
        }
    }

    private boolean settleOldest() throws InterruptedException {
        Write oldest = inFlight.peek();
        if (oldest == null || (!oldest.acknowledgement.isDone() && nanosLeft() > 0)) {
            return false;
        }
        try {
            checkAcknowledged(oldest.acknowledgement);
        } catch (TransientException e) {
            if (wholeTransactions) {
                lostAt = oldest.batch.events().isEmpty() ? null : reached;
                inFlight.clear();
                throw e;
            }
            repeatAll(e);
            return true;
        }
        acknowledge(inFlight.remove());
        return true;
    }

    private void checkAcknowledged(CompletableFuture<?> acknowledgement) {
        if (!acknowledgement.isDone()) {
            String message = "The sink did not acknowledge a batch within " + ackTimeout.toMillis()
                    + " ms. Check the destination, or raise ack-timeout.";
            // The batch may yet commit, and writing it again would break the promise of exactly once.
            throw sinkKeepsCheckpoint
                    ? new TailraceException(message)
                    : new TransientException(message).summarised("No acknowledgement came in time.");
        }
        Failures.await(acknowledgement);
    }

    private void acknowledge(Write write) throws InterruptedException {
        ChangeBatch batch = write.batch;
        boolean committed = !wholeTransactions || batch.endsBetweenTransactions();
        if (committed) {
            reached = batch.progress().position();
            meter.reached(reached);
        }
        meter.acknowledged(batch.events(), batch.entries(), batch.bytes(), write.calledAt);
        checkpointer.acknowledge(batch);
        if (!pastFirstBatch) {
            start(batch.progress().position());
        }
        if (batch.snapshot() != null) {
            meter.copied(batch.snapshot());
        }
        queue.release(batch);
        // Reading again begins with an empty batch, which does not show that the trouble is over.
        if (committed
                && !(batch.events().isEmpty() && batch.progress().position().equals(lostAt))) {
            backoff.succeeded();
            backoff.shortenDelay();
        }
    }

    void pauseAfter(TransientException failure) {
        if (!stop.isRaised()) {
            backoff.pauseAfter(failure);
        }
    }

    private void start(Position position) {
        pastFirstBatch = true;
        if (!started.isDone()) {
            checkpointer.commit();
            started.complete(null);
        }
        meter.started(position.toString());
    }

    private void repeatAll(TransientException failure) {
        while (!inFlight.isEmpty()) {
            toRepeat.addFirst(inFlight.removeLast().batch);
        }
        pauseAfter(failure);
    }

    private long nanosLeft() {
        Write oldest = inFlight.peek();
        return oldest == null
                ? Long.MAX_VALUE
                : TimeUnit.NANOSECONDS.convert(ackTimeout) - (System.nanoTime() - oldest.startedAt);
    }
}
