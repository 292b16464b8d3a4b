package dev.tailrace.connect;

import dev.tailrace.connect.record.Message;
import dev.tailrace.domain.change.ChangeEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies a TRUNCATE to every partition of its topic, because only within a partition can a consumer tell which rows came
 * before it. A transform may choose another topic, and Connect may be about to create it. Then the copy for partition 0
 * goes ahead by itself, and Kafka's answer names the topic. For one thread.
 */
final class Truncates {
    private final Partitions partitions;
    private final boolean transformed;

    // Kept for a batch that is written again.
    private @Nullable ChangeEvent sentAhead;
    private Optional<String> sentTo = Optional.empty();

    /** How many partitions a topic has. */
    interface Partitions {
        /** @param exists whether it is known to; otherwise the answer may be 0 */
        int of(String topic, boolean exists);
    }

    /** @param transformed whether the connector has transforms */
    Truncates(Partitions partitions, boolean transformed) {
        this.partitions = partitions;
        this.transformed = transformed;
    }

    /**
     * The copies that are still to be sent.
     *
     * @param sendAhead waits until Kafka has the message, and gives its topic; none if it was dropped
     */
    @SuppressWarnings("ReferenceEquality") // A repeated batch has the same event objects.
    List<Message> spread(ChangeEvent event, Message first, Function<Message, Optional<String>> sendAhead) {
        if (event != sentAhead) {
            int count = transformed ? 0 : partitions.of(first.topic(), false);
            if (count > 0) {
                return copies(first, 0, count);
            }
            sentTo = sendAhead.apply(first);
            sentAhead = event;
        }
        return copies(first, 1, sentTo.map(topic -> partitions.of(topic, true)).orElse(0));
    }

    private static List<Message> copies(Message message, int from, int count) {
        return IntStream.range(from, count).mapToObj(message::inPartition).toList();
    }
}
