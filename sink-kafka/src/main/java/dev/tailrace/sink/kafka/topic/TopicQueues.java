package dev.tailrace.sink.kafka.topic;

import dev.tailrace.domain.change.ChangeEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Events that wait for more of their topic. Kafka's producer has room for only so many open batches, so events that
 * visit many topics in turn would get a batch each. Each topic keeps its order. For one thread.
 */
public final class TopicQueues {
    private final Map<String, List<ChangeEvent>> queues = new LinkedHashMap<>();

    public void add(String topic, ChangeEvent event) {
        queues.computeIfAbsent(topic, name -> new ArrayList<>()).add(event);
    }

    public Set<String> topics() {
        return new HashSet<>(queues.keySet());
    }

    /** Hands over and forgets each queue of at least this length. */
    public void drain(int length, BiConsumer<String, List<ChangeEvent>> taker) {
        queues.entrySet().removeIf(queue -> {
            boolean due = queue.getValue().size() >= length;
            if (due) {
                taker.accept(queue.getKey(), queue.getValue());
            }
            return due;
        });
    }
}
