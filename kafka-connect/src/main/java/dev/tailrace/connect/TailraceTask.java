package dev.tailrace.connect;

import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.checkpoint.CheckpointTopic;
import dev.tailrace.connect.checkpoint.ConnectorStore;
import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.checkpoint.WriteAheadLog;
import dev.tailrace.connect.config.ConnectorSettings;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.Sources;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Connect's view of a {@link RunningStream}. It keeps nothing on the worker, so any worker can take it up. */
public final class TailraceTask extends SourceTask {
    private volatile @Nullable RunningStream stream;

    @Override
    public String version() {
        return TailraceConnector.VERSION;
    }

    @Override
    public void start(Map<String, String> properties) {
        ConnectorSettings settings = new ConnectorSettings(properties);
        ConnectorStore store = new CheckpointTopic(settings.checkpoint());
        try {
            WriteAheadLog log =
                    new WriteAheadLog(store, () -> Offset.parse(offsetOf(Offset.PARTITION)), System::nanoTime);
            ChangeInput origin = new ChangeInput.Server(
                    Sources.load(),
                    settings.servers(),
                    settings.selection(),
                    settings.rules(),
                    hasStart(log.checkpoint()) ? new Start.Latest() : settings.start(this::offsetOf),
                    false,
                    log.snapshotRequests());
            Truncates truncates = new Truncates(new BrokerPartitions(settings.checkpoint()), settings.hasTransforms());
            RunningStream started = new RunningStream(settings.name(), origin, log, settings.messages(), truncates);
            stream = started;
            started.awaitStart();
        } catch (TailraceException e) {
            throw explain(e);
        } finally {
            if (stream == null) {
                store.close();
            }
        }
    }

    @Override
    public @Nullable List<SourceRecord> poll() throws InterruptedException {
        try {
            return requireNonNull(stream).poll();
        } catch (TailraceException e) {
            throw explain(e);
        }
    }

    @Override
    public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
        requireNonNull(stream).report(record, metadata == null ? null : metadata.topic());
    }

    /**
     * An exactly-once worker reports dropped records only with the next one that it writes, which may never come. Its
     * commits cover all that it has dispatched, which an at-least-once worker's do not. Only the caller tells the two
     * apart; should Connect rename it, the position merely waits for that next record.
     */
    @Override
    public void commit() {
        RunningStream running = stream;
        if (running != null) {
            running.reportCommit(() -> StackWalker.getInstance()
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getClassName().endsWith(".ExactlyOnceWorkerSourceTask"))));
        }
    }

    @Override
    public void stop() {
        RunningStream running = stream;
        if (running != null) {
            running.close();
        }
    }

    /** The engine then passes over the configured start, and Debezium's old offset must not fail the task. */
    private static boolean hasStart(Checkpoint checkpoint) {
        return Progress.in(checkpoint) != null || ChosenStart.in(checkpoint) != null;
    }

    private @Nullable Map<String, Object> offsetOf(Map<String, String> partition) {
        return context.offsetStorageReader().offset(partition);
    }

    /** Connect shows the whole trace as the task's status, so only the message goes in. */
    static ConnectException explain(TailraceException failure) {
        return new ConnectException(
                failure.getMessage()
                        + " Where a remedy is a tailrace command, stop the connector and send a start, skip or snapshot request to its offsets instead.");
    }
}
