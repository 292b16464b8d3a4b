package dev.tailrace.connect;

import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.checkpoint.StepBuilder;
import dev.tailrace.connect.checkpoint.WriteAheadLog;
import dev.tailrace.connect.record.Message;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.engine.pipeline.Handoff;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.connect.source.SourceRecord;

/** The sink behind a task. It prepares and logs one batch while Connect sends the one before. */
final class TaskSink implements CheckpointingSink {
    /** The records of one step. */
    record Parcel(long step, List<SourceRecord> records) {}

    private final Handoff<Parcel> handoff;
    private final WriteAheadLog log;
    private final Function<ChangeEvent, List<Message>> messages;
    private final Extras extras;

    TaskSink(Handoff<Parcel> handoff, WriteAheadLog log, Function<ChangeEvent, List<Message>> messages, Extras extras) {
        this.handoff = handoff;
        this.log = log;
        this.messages = messages;
        this.extras = extras;
    }

    @Override
    public Extras extras() {
        return extras;
    }

    @Override
    public Checkpoint storedCheckpoint() {
        return log.checkpoint();
    }

    /**
     * Completes once Connect takes the records. That only makes room for more: the write-ahead log decides what is durable,
     * and waiting for a commit here would stall a worker that commits once a minute.
     */
    @Override
    public CompletionStage<?> write(Batch batch) {
        StepBuilder builder = log.nextStep();
        List<SourceRecord> records = new ArrayList<>(batch.events().size());
        for (ChangeEvent event : batch.events()) {
            List<Message> ofEvent = messages.apply(event);
            for (int i = 0; i < ofEvent.size(); i++) {
                Offset offset = builder.next(event, i == ofEvent.size() - 1);
                records.add(ofEvent.get(i).toRecord(Offset.PARTITION, offset.toMap()));
            }
        }
        log.append(builder, batch.checkpoint());
        return records.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : handoff.offer(new Parcel(builder.number(), records));
    }
}
