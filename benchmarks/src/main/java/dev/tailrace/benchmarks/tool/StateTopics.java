package dev.tailrace.benchmarks.tool;

import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.kafka.CompactedTopic;
import dev.tailrace.kafka.JoinedValues;
import dev.tailrace.kafka.ValueSplitter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Lets a Kafka sink resume from a stored position and schema, as Debezium and Tailrace's other sinks do. */
final class StateTopics {
    private StateTopics() {}

    /** Copies the checkpoint from before the workload into the state topic of a transactional id. */
    static void seed(Backlog backlog, String id) {
        String name = id + ".state";
        CompactedTopic topic = new CompactedTopic(name, id + "/1/");
        Map<String, Object> settings =
                Map.of("bootstrap.servers", backlog.kafka().address());
        try (Admin admin = backlog.kafka().admin();
                CheckpointStore stored =
                        StateFolder.inspect(backlog.tailraceState().resolve("state"), TailraceRun.SINK);
                KafkaProducer<byte[], byte[]> producer =
                        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            NewTopic wanted = new NewTopic(name, 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
            CompactedTopic.await(admin.createTopics(List.of(wanted)).all());
            List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
            ValueSplitter splitter = new ValueSplitter(new JoinedValues(name, ""));
            for (String key : stored.keys()) {
                splitter.split(
                        key, stored.get(key), (part, value) -> records.add(topic.record("entry/" + part, value)));
            }
            records.add(topic.record("stamp/0/", "benchmark/0".getBytes(StandardCharsets.UTF_8)));
            records.stream().map(producer::send).toList().forEach(CompactedTopic::await);
        }
    }
}
