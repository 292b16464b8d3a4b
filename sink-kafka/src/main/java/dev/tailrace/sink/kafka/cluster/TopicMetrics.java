package dev.tailrace.sink.kafka.cluster;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.metrics.Metrics;

/**
 * Keeps a producer from measuring each topic, which takes more memory than all else that is kept for one. It has no setting
 * for that, but adds no measurements to sensors that exist. This rests on the internals of the version that we ship.
 */
final class TopicMetrics {
    private static final List<String> SENSORS = List.of("records-per-batch", "bytes", "compression-rate");

    private TopicMetrics() {}

    static void leaveOut(Producer<?, ?> producer, Set<String> topics) {
        Metrics metrics;
        try {
            Field field = KafkaProducer.class.getDeclaredField("metrics");
            field.setAccessible(true);
            metrics = (Metrics) field.get(producer);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Kafka's client is not the one that Tailrace ships.", e);
        }
        topics.forEach(topic -> SENSORS.forEach(sensor -> metrics.sensor("topic." + topic + "." + sensor)));
    }
}
