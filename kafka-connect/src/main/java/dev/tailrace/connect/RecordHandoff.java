package dev.tailrace.connect;

import dev.tailrace.connect.checkpoint.Draft;
import dev.tailrace.connect.checkpoint.Journal;
import dev.tailrace.connect.checkpoint.Offset;
import dev.tailrace.connect.record.Message;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.engine.pipeline.Handoff;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.connect.source.SourceRecord;

/** The sink behind a task. It prepares and logs one batch while Connect sends the one before. */
final class RecordHandoff implements CheckpointingSink {
    /** The records of one step. */
    record Parcel(long step, List<SourceRecord> records) {}

    private final Handoff<Parcel> handoff;
    private final Journal journal;
    private final Function<ChangeEvent, List<Message>> messages;

    RecordHandoff(Handoff<Parcel> handoff, Journal journal, Function<ChangeEvent, List<Message>> messages) {
        this.handoff = handoff;
        this.journal = journal;
        this.messages = messages;
    }

    @Override
    public Checkpoint storedCheckpoint() {
        return journal.checkpoint();
    }

    /**
     * Completes once Connect takes the records. That only makes room for more: the journal decides what is durable,
     * and waiting for a commit here would stall a worker that commits once a minute.
     */
    @Override
    public CompletionStage<?> write(Batch batch) {
        Draft draft = journal.draft();
        List<SourceRecord> records = new ArrayList<>(batch.events().size());
        for (ChangeEvent event : batch.events()) {
            List<Message> ofEvent = messages.apply(event);
            for (int i = 0; i < ofEvent.size(); i++) {
                Offset offset = draft.next(event, i == ofEvent.size() - 1);
                records.add(ofEvent.get(i).toRecord(Offset.PARTITION, offset.toMap()));
            }
        }
        journal.append(draft, batch.checkpoint());
        return records.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : handoff.offer(new Parcel(draft.number(), records));
    }
}
