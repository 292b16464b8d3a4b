package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.StandbyException;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.rules.AppliedRules;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries changes from a {@link ChangeInput} to a {@link ChangeSink}, on three threads:
 *
 * <pre>
 * reading      source -> SinkStages -> BoundedQueue
 * delivering   BoundedQueue -> Delivery -> sink -> acknowledgement -> Checkpointer
 * the caller   Checkpointer -> disk, once a second and at the end
 * </pre>
 *
 * The caller never enters the source, and enters the sink only to {@linkplain SyncingSink#sync sync
 * it}, so it can store the checkpoint and return while either is stuck.
 */
public final class ChangePipeline implements Pipeline {
    private static final Logger LOG = LoggerFactory.getLogger(ChangePipeline.class);
    private static final long CHECKPOINT_INTERVAL_MILLIS = 1000;
    private static final long PREDECESSOR_POLL_MILLIS = 50;
    private static final long STANDBY_INTERVAL_MILLIS = 250;
    private static final Checkpoint STARTING_OVER = ChosenStart.alone(new Start.Snapshot());

    private final String name;
    private final ChangeInput input;
    private final ChangeSink sink;

    /** The same sink, if it keeps its checkpoint itself. */
    private final @Nullable CheckpointingSink keeper;

    private final Supplier<CheckpointStore> stores;
    private final CopyPolicy copies;
    private final Limits limits;
    private final SinkMeter meter;
    private final BoundedQueue<ChangeBatch> queue;

    private final StopSignal stop = new StopSignal();
    private final StopSignal sinkClosed = new StopSignal();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<TransientException> linkFailure = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private CompletableFuture<Void> predecessor = CompletableFuture.completedFuture(null);
    private Consumer<Checkpoint> precondition = checkpoint -> {};
    private volatile StopSignal readingStopped = new StopSignal();
    private volatile @Nullable ChangeStream stream;

    /** @param stores opens the checkpoint, unless the sink keeps its own */
    public ChangePipeline(
            String name, ChangeInput input, ChangeSink sink, Supplier<CheckpointStore> stores, Limits limits) {
        this.name = name;
        this.input = input;
        this.sink = sink;
        this.keeper = sink instanceof CheckpointingSink own ? own : null;
        this.stores = stores;
        this.copies = CopyPolicy.of(sink, input.copiesStaleTables());
        this.limits = limits;
        this.meter = new SinkMeter(name);
        this.queue = new BoundedQueue<>(limits.maxBytesInFlight(), meter.bytesInFlight()::inc);
    }

    @Override
    public SinkMeter meter() {
        return meter;
    }

    /** Completes once the position that the sink starts from is durable; never, if the pipeline ends before that. */
    public CompletableFuture<Void> started() {
        return started;
    }

    /** Completes when the server first cannot be reached, for a caller who will not wait for {@link #started} then. */
    public CompletableFuture<TransientException> linkFailure() {
        return linkFailure;
    }

    /**
     * Leaves the destination alone until an earlier instance of the sink is closed: one that was abandoned may still be
     * writing. To be called before {@link #run}.
     *
     * @return completes once this pipeline's sink is closed too
     */
    public CompletableFuture<Void> succeed(CompletableFuture<Void> earlierClosed) {
        predecessor = earlierClosed;
        return CompletableFuture.allOf(earlierClosed, released);
    }

    /**
     * To be called before {@link #run}.
     *
     * @param test throws if reading must not begin from this checkpoint. It is repeated after a transient failure.
     */
    public void require(Consumer<Checkpoint> test) {
        precondition = test;
    }

    @Override
    public void run() {
        meter.recordEndOf(this::keepCheckpointing);
    }

    private void keepCheckpointing() {
        CheckpointStore store;
        try {
            store = keeper == null ? stores.get() : CheckpointStore.NONE;
        } catch (RuntimeException | Error e) {
            released.complete(null);
            throw e;
        }
        Checkpointer checkpointer = new Checkpointer(store, sink, meter);
        Delivery delivery = new Delivery(sink, keeper, queue, checkpointer, limits, meter, stop, started);
        Thread delivering = start("deliver", () -> deliver(store, delivery, checkpointer));
        Throwable cause;
        try {
            while (!stop.await(CHECKPOINT_INTERVAL_MILLIS)) {
                commitIfPossible(checkpointer);
                delivery.checkForStall();
            }
            // Whoever asked us to stop may not wait for a stalled sink.
            commitIfPossible(checkpointer);
        } finally {
            stop();
            if (!sinkClosed.await(limits.stopTimeout().toMillis())) {
                LOG.warn("event=sink_abandoned sink={} note=\"What it has not acknowledged will be repeated.\"", name);
            }
            try {
                checkpointer.close();
            } finally {
                // Read first, since the interrupt makes an abandoned sink fail.
                cause = failure.get();
                delivering.interrupt();
            }
        }
        if (cause != null) {
            throw Failures.unchecked(cause);
        }
    }

    private void commitIfPossible(Checkpointer checkpointer) {
        try {
            checkpointer.commit();
        } catch (TransientException e) {
            LOG.warn("event=checkpoint_postponed sink={} cause=\"{}\"", name, e.getMessage());
        }
    }

    @Override
    public void stop() {
        stop.raise();
        stopReading();
    }

    private void stopReading() {
        readingStopped.raise();
        queue.cancel();
        ChangeStream current = stream;
        if (current != null) {
            current.cancel();
        }
    }

    private void deliver(CheckpointStore store, Delivery delivery, Checkpointer checkpointer) {
        try (sink) {
            if (!awaitPredecessor()) {
                return;
            }
            if (keeper == null) {
                // Reading need not wait for the destination's check.
                startReading(store);
            }
            Destinations.checkAndOpen(name, sink);
            try {
                if (keeper == null) {
                    delivery.run();
                } else {
                    deliverFromCheckpoint(keeper, delivery);
                }
            } finally {
                // The last commit needs the sink to be still open.
                checkpointer.finish();
            }
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
        } finally {
            released.complete(null);
            sinkClosed.raise();
            stop.raise();
        }
    }

    /** False if a stop came first. */
    private boolean awaitPredecessor() {
        if (!predecessor.isDone()) {
            LOG.warn("event=sink_waiting sink={} reason=\"Its earlier instance is still in a call.\"", name);
        }
        while (!predecessor.isDone()) {
            if (stop.await(PREDECESSOR_POLL_MILLIS)) {
                return false;
            }
        }
        return true;
    }

    /** Starts again from the sink's checkpoint whenever the sink loses a transaction of its own. */
    private void deliverFromCheckpoint(CheckpointingSink keeper, Delivery delivery) throws InterruptedException {
        Checkpoint checkpoint = awaitCheckpoint(keeper, !input.ends());
        while (checkpoint != null) {
            Thread reading = startReading(checkpoint);
            try {
                delivery.run();
                return;
            } catch (TransientException e) {
                stopReading();
                reading.join();
                failure.set(null); // The next reading will meet it again.
                meter.discarded();
                delivery.pauseAfter(e);
                queue.reopen();
                checkpoint = awaitCheckpoint(keeper, true);
            }
        }
    }

    /** Waits for a destination that is down, as a write would. Null if a stop came first. */
    private @Nullable Checkpoint awaitCheckpoint(CheckpointingSink keeper, boolean patient) {
        Backoff backoff = new Backoff(name, "retrying", limits.retry(), meter.retries(), stop);
        boolean standingBy = false;
        while (!stop.isRaised()) {
            try {
                Checkpoint stored = keeper.takeOver();
                backoff.succeeded();
                return stored;
            } catch (TransientException e) {
                if (!patient) {
                    throw e;
                } else if (e instanceof StandbyException) {
                    if (!standingBy) {
                        LOG.info("event=standby sink={} note=\"{}\"", name, e.getMessage());
                    }
                    standingBy = true;
                    backoff.succeeded();
                    stop.await(STANDBY_INTERVAL_MILLIS);
                } else {
                    backoff.pauseAfter(e);
                }
            }
        }
        return null;
    }

    private Thread startReading(Checkpoint checkpoint) {
        readingStopped = new StopSignal();
        if (stop.isRaised()) {
            stopReading();
        }
        return start("read", () -> read(checkpoint));
    }

    /** A failure here only ends the queue, so the transactions before it are still delivered and checkpointed. */
    private void read(Checkpoint checkpoint) {
        try {
            Reconnector reconnector = new Reconnector(meter, limits.reconnect(), readingStopped, input.waitsAtStart());
            reconnector.keepRunning(() -> precondition.accept(checkpoint));
            PendingCheckpoint pending = new PendingCheckpoint(checkpoint);
            meter.resumed(checkpoint);
            Position stored = pending.position();
            if (stored != null) {
                meter.reached(stored);
                started.complete(null);
            }
            for (Checkpoint from = checkpoint; !readFrom(from, pending, reconnector); from = STARTING_OVER) {
                pending.clear();
            }
        } catch (Throwable e) {
            if (!stop.isRaised() && !readingStopped.isRaised()) {
                failure.compareAndSet(null, e);
            }
        } finally {
            queue.end();
        }
    }

    /** False if the log is purged, and the sink is to start over. */
    private boolean readFrom(Checkpoint checkpoint, PendingCheckpoint pending, Reconnector reconnector) {
        AppliedRules rules = new AppliedRules(
                input.rules(), checkpoint, sink::ignoresUpdatesOf, sink.extras().connectionIds());
        try (ChangeStream opened = input.open(pending.position(), checkpoint, rules)) {
            stream = opened;
            reconnector.keepRunning(() -> follow(opened, rules, pending, reconnector));
            return true;
        } catch (LogPurgedException e) {
            if (!input.startsOverWhenPurged() || (checkpoint.equals(STARTING_OVER) && pending.position() == null)) {
                throw e;
            }
            LOG.warn(
                    "event=starting_over sink={} position={} note=\"The log after it is purged, so its changes are"
                            + " lost. The tables are copied again.\"",
                    name,
                    pending.position());
            return false;
        }
    }

    private void follow(ChangeStream changes, AppliedRules rules, PendingCheckpoint pending, Reconnector reconnector) {
        rules.rollBack();
        Batcher batcher = new Batcher(pending, limits.batchBytes(), keeper, this::handOver);
        try (ChangeStream.Reading reading = changes.connect(pending.position(), pending.skip())) {
            reconnector.connected();

            new SinkStages(reading, rules, copies, pending, batcher, meter, sink.extras()).run();
        } catch (TransientException e) {
            linkFailure.complete(e);
            throw e;
        } finally {
            meter.disconnected();
            batcher.end();
        }
    }

    private void handOver(ChangeBatch batch) {
        meter.handedOver(batch.events(), batch.bytes());
        queue.awaitRoomFor(batch);
        queue.put(batch);
    }

    private Thread start(String role, Runnable work) {
        return Daemons.start("tailrace-" + name + "-" + role, work);
    }
}
