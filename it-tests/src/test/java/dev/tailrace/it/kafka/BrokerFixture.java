package dev.tailrace.it.kafka;

import static dev.tailrace.it.kafka.Records.json;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.contract.Arrivals;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;

/** One broker, behind a proxy that can fail, and for each test the settings of a sink with topics of its own. */
abstract class BrokerFixture {
    private static final int BEHIND_PROXY = Ports.free();
    static final int SECURE = Ports.free();
    static final String PASSWORD = "kafka-secret";
    private static final AtomicInteger SERVERS = new AtomicInteger();

    @AutoClose
    static final TcpProxy PROXY = new TcpProxy(BEHIND_PROXY);

    @AutoClose
    static final KafkaBroker BROKER = startBroker();

    @AutoClose
    private static final Admin ADMIN = BROKER.admin();

    final String server = "s" + SERVERS.incrementAndGet();
    final String topic = server + ".shop.items";
    private final String id = "tailrace." + server + ".contract";
    final String stateTopic = id + ".state";
    final Map<String, Object> producer = new HashMap<>(Map.of("interceptor.classes", Tripwire.class.getName()));
    final Map<String, Object> settings = new HashMap<>(Map.of(
            "bootstrap-servers",
            Ports.HOST + ":" + PROXY.port(),
            "timeout",
            Duration.ofSeconds(5),
            "server-name",
            server,
            "new-topics",
            Map.of("partitions", 3),
            "producer",
            producer));

    static Optional<AutoCloseable> outage() {
        PROXY.freeze();
        return Optional.of(PROXY::thaw);
    }

    /** A commit is acknowledged a moment before its markers are written. */
    void awaitMarkers() {
        Await.until("the commit's markers", () -> transactionState() != TransactionState.PREPARE_COMMIT);
    }

    void readItems(Arrivals all) {
        awaitMarkers();
        // A snapshot's marker speaks for its partition alone.
        Map<Integer, Arrivals> partitions = new HashMap<>();
        for (ConsumerRecord<String, String> record : Records.committed(BROKER, topic)) {
            Arrivals arrivals = partitions.computeIfAbsent(record.partition(), any -> new Arrivals());
            if (json(record.key()).has("marker")) {
                arrivals.marker(json(record.value()).get("type").asText());
                continue;
            }
            long key = json(record.key()).get("id").asLong();
            JsonNode after = json(record.value()).get("after");
            if (after.isNull()) {
                arrivals.delete(key);
            } else {
                arrivals.put(key, after.get("name").asText());
            }
        }
        for (Arrivals each : partitions.values()) {
            each.history().forEach((id, names) -> names.forEach(name -> all.put(id, name)));
        }
    }

    /** @param rows of the database {@code shop}, each with its index for a key */
    void assertEachTopicHoldsItsOwn(List<RowChange> rows) {
        awaitMarkers();
        try (KafkaReader reader = BROKER.reader(server + "\\.shop\\..*")) {
            assertThat(reader.records().stream()
                            .collect(groupingBy(
                                    ConsumerRecord::topic,
                                    mapping(
                                            record ->
                                                    json(record.key()).get("id").asLong(),
                                            toList()))))
                    .isEqualTo(rows.stream()
                            .collect(groupingBy(
                                    row -> server + ".shop." + row.table(), mapping(RowChange::index, toList()))));
        }
    }

    TransactionState transactionState() {
        return Unchecked.get(() -> ADMIN.listTransactions().all().get()).stream()
                .filter(transaction -> transaction.transactionalId().equals(id))
                .map(transaction -> transaction.state())
                .findAny()
                .orElse(TransactionState.EMPTY);
    }

    static void createTopic(String name, Map<String, String> config) {
        Unchecked.run(() -> ADMIN.createTopics(List.of(new NewTopic(name, 1, (short) 1).configs(config)))
                .all()
                .get());
        Await.until(
                "the topic",
                () -> Unchecked.get(() -> ADMIN.listTopics().names().get()).contains(name));
    }

    private static KafkaBroker startBroker() {
        Authority.Identity identity = Authority.shared().issue("broker", "IP:" + Ports.HOST);
        Path keyStore = Scratch.folder("kafka-tls").resolve("broker.pem");
        Unchecked.run(() ->
                Files.writeString(keyStore, Programs.text(identity.key()) + Programs.text(identity.certificate())));
        String listeners = "PLAINTEXT://%1$s:{port},SASL_SSL://%1$s:%2$d,PROXIED://%1$s:".formatted(Ports.HOST, SECURE);
        return KafkaBroker.forTests(
                "listeners=" + listeners + BEHIND_PROXY,
                "advertised.listeners=" + listeners + PROXY.port(),
                "listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,PROXIED:PLAINTEXT,SASL_SSL:SASL_SSL",
                "ssl.keystore.type=PEM",
                "ssl.keystore.location=" + keyStore,
                "sasl.enabled.mechanisms=PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule"
                        + " required user_cdc=\"" + PASSWORD + "\";");
    }
}
