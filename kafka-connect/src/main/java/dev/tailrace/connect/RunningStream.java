package dev.tailrace.connect;

import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.checkpoint.WriteAheadLog;
import dev.tailrace.connect.record.Messages;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Handoff;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of the engine into a {@link WriteAheadLog}. One thread polls and closes it; any may report. */
final class RunningStream implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunningStream.class);

    /** Connect can pause or stop a task only between two polls. */
    private static final Duration POLL = Duration.ofMillis(100);

    /**
     * A batch is an eighth of this, and costs a Kafka transaction that the next one waits for. Structs get the usual
     * size: their converter is slower than those transactions, and more of them would only busy the garbage collector.
     */
    private static final long READY_JSON_IN_FLIGHT = 16 << 20;

    private final String name;
    private final WriteAheadLog log;
    private final Handoff<TaskSink.Parcel> handoff = new Handoff<>();
    private final TaskSink sink;
    private final ChangePipeline pipeline;
    private final CompletableFuture<Void> ended;

    private long lastPolled;

    /** Connect polls again only once it has sent or dropped all that it was given. */
    private volatile long lastDispatched;

    RunningStream(String name, ChangeInput origin, WriteAheadLog log, Messages messages, Truncates truncates) {
        this.name = name;
        this.log = log;
        sink = new TaskSink(handoff, log, messages, truncates);
        long inFlight = messages.hasReadyValues() ? READY_JSON_IN_FLIGHT : Limits.DEFAULT.maxBytesInFlight();
        Limits limits = Limits.patient(inFlight, RetryPolicy.RECONNECTING);
        pipeline = new ChangePipeline(name, origin, sink, () -> CheckpointStore.NONE, limits);
        // New threads inherit the plugin's class loader from the task's.
        ended = CompletableFuture.runAsync(pipeline::run, work -> new Thread(work, "tailrace-" + name).start());
    }

    /**
     * Returns once the starting position is stored, so that a running task misses nothing that is committed; or once
     * the server is found to be down. The stream then goes on trying, and Connect can stop a task that has started.
     */
    void awaitStart() {
        CompletableFuture.anyOf(pipeline.started(), pipeline.linkFailure(), ended.exceptionally(failure -> null))
                .join();
        if (!pipeline.started().isDone()) {
            throwIfFailed();
        }
    }

    /** @throws TailraceException if the stream has failed for good, once all before the fault is taken */
    @Nullable
    List<SourceRecord> poll() throws InterruptedException {
        lastDispatched = lastPolled;
        TaskSink.Parcel parcel = handoff.poll(POLL.toNanos());
        if (parcel != null) {
            handoff.acknowledge();
            lastPolled = parcel.step();
            return parcel.records();
        }
        throwIfFailed();
        try {
            log.commitIfDue();
        } catch (TransientException e) {
            LOG.warn("event=retrying sink={} cause=\"{}\"", name, e.getMessage());
        }
        return null;
    }

    /** @param topic where Kafka has the record, or null if it was dropped */
    void report(SourceRecord record, @Nullable String topic) {
        Offset offset = requireNonNull(Offset.parse(record.sourceOffset()));
        log.report(offset);
        sink.noteOutcome(offset.step(), topic);
    }

    /** @param everything whether the commit that has just ended covers all that Connect has dispatched */
    void reportCommit(BooleanSupplier everything) {
        long step = lastDispatched;
        if (log.awaitsReportsThrough(step) && everything.getAsBoolean()) {
            log.reportThrough(step);
            sink.noteOutcome(step, null);
        }
    }

    @Override
    public void close() {
        pipeline.stop();
        sink.abandon();
        ended.exceptionally(failure -> null).join();
        try {
            log.close();
        } catch (TailraceException e) {
            LOG.warn("event=close_failed sink={} error=\"{}\"", name, e.getMessage());
        }
    }

    private void throwIfFailed() {
        if (ended.isDone()) {
            Failures.await(ended);
        }
    }
}
