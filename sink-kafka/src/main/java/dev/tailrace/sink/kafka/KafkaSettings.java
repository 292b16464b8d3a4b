package dev.tailrace.sink.kafka;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.json.DeadLetterFile;
import dev.tailrace.json.JsonFormat;
import dev.tailrace.json.TopicSpelling;
import dev.tailrace.sink.kafka.cluster.ClientSettings;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.cluster.NewTopics;
import dev.tailrace.sink.kafka.outbox.Outbox;
import dev.tailrace.sink.kafka.topic.TopicNames;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** @param transactionalId also names the sink's records in the state topic */
record KafkaSettings(
        Delivery delivery,
        ClientSettings clients,
        NewTopics newTopics,
        TopicNames topics,
        String transactionalId,
        String stateTopic,
        boolean standby,
        JsonFormat format,
        Optional<DeadLetterFile> deadLetters,
        Optional<Outbox> outbox) {

    enum Delivery {
        EXACTLY_ONCE,
        AT_LEAST_ONCE
    }

    static Set<String> keys() {
        Set<String> keys = new HashSet<>(JsonFormat.RECORD_KEYS);
        keys.addAll(List.of("bootstrap-servers", "producer", "timeout", "new-topics"));
        keys.addAll(
                List.of("server-name", "topic", "topics", "statement-topic", "transaction-topic", "heartbeat-topic"));
        keys.addAll(List.of("delivery", "transactional-id", "state-topic", "standby", DeadLetterFile.KEY, Outbox.KEY));
        return keys;
    }

    static KafkaSettings from(String name, Settings settings) {
        ClientSettings clients = ClientSettings.from(name, settings);
        // No default could tell two sources apart and yet be the same on a standby.
        String server = TopicNames.read(settings, "server-name")
                .map(given -> settings.perSource(given, "."))
                .orElseThrow(() -> settings.invalid(
                        "server-name",
                        "is required. Choose a name for this source that no other source in the Kafka cluster has"));
        // The server's name already tells the sources apart.
        String sink = settings.source().isPresent() ? name.split("@", -1)[0] : name;
        String id = TopicNames.read(settings, "transactional-id")
                .map(given -> settings.perSource(given, "."))
                .orElse("tailrace." + server + "." + TopicSpelling.escape(sink));
        String stateTopic = TopicNames.read(settings, "state-topic").orElse(id + ".state");
        Delivery delivery = settings.choice("delivery", Delivery.class).orElse(Delivery.EXACTLY_ONCE);
        boolean standby = settings.flag("standby").orElse(false);
        if (standby && delivery == Delivery.AT_LEAST_ONCE) {
            throw settings.invalid("standby", "needs delivery = exactly-once, which keeps the checkpoint in Kafka");
        }
        return new KafkaSettings(
                delivery,
                clients,
                NewTopics.from(settings),
                TopicNames.from(settings, server, stateTopic),
                id,
                stateTopic,
                standby,
                JsonFormat.from(settings, "server-name"),
                DeadLetterFile.from(name, settings),
                Outbox.from(settings, server, stateTopic));
    }

    ChangeSink newSink() {
        Cluster cluster = new Cluster(clients, newTopics);
        Optional<TableFilter> added = outbox.map(Outbox::table);
        return delivery == Delivery.EXACTLY_ONCE
                ? new ExactlyOnceSink(new TransactionalCommitter(this, cluster), format, added)
                : new KafkaSink(new PlainCommitter(this, cluster), format, added);
    }
}
