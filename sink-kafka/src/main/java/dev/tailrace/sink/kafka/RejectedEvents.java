package dev.tailrace.sink.kafka;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.json.DeadLetterFile;
import dev.tailrace.sink.kafka.cluster.RefusedRecordException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** The events of the open commit that are in the dead-letter file instead: too large for Kafka, or unfit for an outbox. */
final class RejectedEvents {
    private final Optional<DeadLetterFile> deadLetters;
    private final Set<ChangeEvent> events = Collections.newSetFromMap(new IdentityHashMap<>());

    RejectedEvents(Optional<DeadLetterFile> deadLetters) {
        this.deadLetters = deadLetters;
    }

    void check() {
        deadLetters.ifPresent(DeadLetterFile::check);
    }

    boolean contains(ChangeEvent event) {
        return !events.isEmpty() && events.contains(event);
    }

    /** Returns only if the record was too large, and its event is now safe in the file. */
    void leaveOutOrThrow(RecordSender.Refusal refusal) {
        ChangeEvent event = refusal.event();
        if (event == null || !(refusal.cause() instanceof RecordTooLargeException)) {
            throw new RefusedRecordException(refusal.topic(), refusal.cause());
        }
        String reason = "A record of " + refusal.bytes() + " bytes is too large for the topic " + refusal.topic() + ".";
        DeadLetterFile file = deadLetters.orElseThrow(() -> new TailraceException(
                        reason + " It is from transaction "
                                + event.transaction().id()
                                + ". Raise the topic's max.message.bytes (beyond 32 MiB, also"
                                + " max.request.size and buffer.memory under producer), or set dead-letter to a file for such changes.")
                .summarised("A record is too large for its topic."));
        if (events.add(event)) {
            file.add(event, reason);
        }
    }

    /** Returns only if a row of the outbox that gives no record is now safe in the file. */
    void leaveOutOrThrow(ChangeEvent event, String reason) {
        DeadLetterFile file = deadLetters.orElseThrow(() -> new TailraceException(reason + " It is from "
                        + (event.type().isOfSnapshot()
                                ? "a snapshot"
                                : "transaction " + event.transaction().id())
                        + ". To go on without such rows, set dead-letter to a file for them.")
                .summarised("A row of the outbox gives no record."));
        if (events.add(event)) {
            file.add(event, reason);
        }
    }

    void forget() {
        if (!events.isEmpty()) {
            events.clear();
        }
    }
}
