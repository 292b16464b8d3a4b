package dev.tailrace.connect;

import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.checkpoint.StepBuilder;
import dev.tailrace.connect.checkpoint.WriteAheadLog;
import dev.tailrace.connect.record.Message;
import dev.tailrace.connect.record.Messages;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.DestinationClosedException;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.pipeline.Handoff;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** The sink behind a task. It prepares and logs one batch while Connect sends the one before. */
final class TaskSink implements CheckpointingSink {
    /** The records of one step. */
    record Parcel(long step, List<SourceRecord> records) {}

    /** Completes with the topic of a step's only record, or with none if that was dropped. */
    private record Receipt(long step, CompletableFuture<Optional<String>> topic) {}

    private final Handoff<Parcel> handoff;
    private final WriteAheadLog log;
    private final Messages messages;
    private final Truncates truncates;
    private volatile Receipt receipt = new Receipt(0, new CompletableFuture<>());

    TaskSink(Handoff<Parcel> handoff, WriteAheadLog log, Messages messages, Truncates truncates) {
        this.handoff = handoff;
        this.log = log;
        this.messages = messages;
        this.truncates = truncates;
    }

    @Override
    public Checkpoint storedCheckpoint() {
        return log.checkpoint();
    }

    @Override
    public Extras extras() {
        return messages.extras();
    }

    /** A TRUNCATE that is sent ahead must pass no rows. The news that its table was redefined may come first. */
    @Override
    public boolean takesAlone(ChangeEvent first) {
        return messages.isTruncate(first) || first.index() < 0;
    }

    /**
     * Completes once Connect takes the records. That only makes room for more: the write-ahead log decides what is durable,
     * and waiting for a commit here would stall a worker that commits once a minute.
     */
    @Override
    public CompletionStage<?> write(Batch batch) {
        List<ChangeEvent> events = batch.events();
        List<List<Message>> made = events.stream().map(this::messagesOf).toList();
        StepBuilder builder = log.nextStep();
        List<SourceRecord> records = new ArrayList<>(events.size());
        for (int at = 0; at < events.size(); at++) {
            List<Message> ofEvent = made.get(at);
            for (int i = 0; i < ofEvent.size(); i++) {
                Offset offset = builder.next(events.get(at), i == ofEvent.size() - 1);
                records.add(ofEvent.get(i).toRecord(Offset.PARTITION, offset.toMap()));
            }
        }
        log.append(builder, batch.checkpoint());
        if (!records.isEmpty()) {
            return handoff.offer(new Parcel(builder.number(), records));
        }
        if (events.stream().anyMatch(messages::isTruncate)) {
            // It has gone ahead, and a crash would repeat it until the position has passed it.
            log.commit();
        }
        return CompletableFuture.completedFuture(null);
    }

    /** @param topic where Kafka has a record of this step, or null if it was dropped */
    void noteOutcome(long step, @Nullable String topic) {
        Receipt awaited = receipt;
        if (step == awaited.step) {
            awaited.topic.complete(Optional.ofNullable(topic));
        }
    }

    /** The task takes no more records. */
    void abandon() {
        handoff.close();
        receipt.topic.completeExceptionally(new DestinationClosedException("The task has stopped."));
    }

    private List<Message> messagesOf(ChangeEvent event) {
        List<Message> made = messages.of(event);
        return messages.isTruncate(event)
                ? truncates.spread(event, made.get(0), first -> sendAhead(event, first))
                : made;
    }

    /** In a step of its own, which leaves the position where it is. */
    private Optional<String> sendAhead(ChangeEvent event, Message message) {
        StepBuilder builder = log.nextStep();
        SourceRecord record =
                message.toRecord(Offset.PARTITION, builder.next(event, false).toMap());
        log.append(builder, List.of());
        receipt = new Receipt(builder.number(), new CompletableFuture<>());
        Failures.await(handoff.offer(new Parcel(builder.number(), List.of(record))));
        return Failures.await(receipt.topic);
    }
}
