package dev.tailrace.it.debezium;

import io.debezium.engine.ChangeEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events to Kafka, without waiting for any but the last. The settings under {@code producer.} are Kafka's. */
final class KafkaOutput {
    /** What to put before each topic's name. With this setting, events are sent instead of printed. */
    static final String TOPICS = "output.topics";

    private static final String PRODUCER = "producer.";

    private final KafkaProducer<String, String> producer;
    private final String topics;

    KafkaOutput(Properties settings) {
        Map<String, Object> own = new HashMap<>();
        settings.stringPropertyNames().stream()
                .filter(key -> key.startsWith(PRODUCER))
                .forEach(key -> own.put(key.substring(PRODUCER.length()), settings.getProperty(key)));
        producer = new KafkaProducer<>(own, new StringSerializer(), new StringSerializer());
        topics = settings.getProperty(TOPICS, "");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    void send(ChangeEvent<String, String> event) {
        producer.send(
                new ProducerRecord<>(topics + event.destination(), event.key(), event.value()), (sent, failure) -> {
                    if (failure != null) {
                        System.err.println(failure);
                        Runtime.getRuntime().halt(1);
                    }
                });
    }

    void flush() {
        producer.flush();
    }
}
