package dev.tailrace.sink.kafka.topic;

import dev.tailrace.domain.change.ChangeEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    /** Removes each queue of at least this length, and gives their events, topic after topic. */
    public List<ChangeEvent> take(int length) {
        List<ChangeEvent> events = new ArrayList<>();
        queues.values().removeIf(queue -> queue.size() >= length && events.addAll(queue));
        return events;
    }
}
