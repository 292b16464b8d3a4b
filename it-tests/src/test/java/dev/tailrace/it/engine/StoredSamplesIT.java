package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.connect.TailraceTask;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.connect.Connectors;
import dev.tailrace.it.connect.StoredOffsets;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Tarantool;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Resumes from what release 0.1.0 stored while it followed MySQL, and from what it stored in Kafka, Kafka Connect and
 * Tarantool. Each sample has a prepared XA transaction and half a snapshot; the README beside them says more.
 */
class StoredSamplesIT {
    private static final Path MYSQL = Programs.inProject("it-tests/src/test/resources/stored/0.1.0/mysql");
    private static final Path DESTINATIONS = MYSQL.resolveSibling("destinations");
    private static final String MYSQL_UUID = "41a7cca7-06cb-11f2-8212-02fc00000001";

    private static final List<String> ORDERS = List.of(
            "{\"id\":1,\"note\":\"first\",\"size\":\"S\"}",
            "{\"id\":4000000000,\"note\":\"crème\",\"size\":\"L\"}",
            "{\"id\":2,\"remark\":\"last\",\"size\":\"M\"}");

    /** The keys around each place at which a sample's snapshot stopped. */
    private static final List<Integer> ITEMS = IntStream.concat(
                    IntStream.rangeClosed(1, 702), IntStream.rangeClosed(246_969, 246_972))
            .boxed()
            .toList();

    @AutoClose
    static Server mariaDb;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @BeforeAll
    static void restoreMariaDb() throws IOException {
        mariaDb = restore(ServerKind.MARIADB, Scratch.folder("stored"), DESTINATIONS);
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void aStateFolderGoesOnWithMySql(ServerKind kind) throws IOException {
        Path folder = Scratch.folder("stored");
        Programs.run("cp", "-R", Programs.run(Programs.inProject("scripts/get-server"), kind) + "/data", folder);
        Files.writeString(folder.resolve("data/auto.cnf"), "[auto]\nserver-uuid=" + MYSQL_UUID + "\n");
        Programs.run("cp", "-R", MYSQL.resolve("state"), tailrace.folder());

        try (Server server = restore(kind, folder, MYSQL)) {
            List<JsonNode> events = tailrace.configure(
                            server, "sinks.out { type = stdout, include = \"shop.*\", start = snapshot }")
                    .catchUp()
                    .rows();

            assertAllThatWasLeft(events, 250);
        }
    }

    @Test
    void theKafkaSinkGoesOnFromItsStateTopic() throws Exception {
        KafkaBroker broker = KafkaBroker.shared();
        restoreTopic("tailrace.stored.out.state", "kafka.topic");

        tailrace.configure(mariaDb, """
                sinks.out {
                  type = kafka, bootstrap-servers = "%s", server-name = stored, include = "shop.*", start = snapshot
                  new-topics.partitions = 1
                }""".formatted(broker.address())).catchUp();

        try (KafkaReader reader = broker.reader("stored\\.shop\\..*")) {
            List<JsonNode> events = new ArrayList<>();
            for (ConsumerRecord<String, String> record : reader.await(ORDERS.size() + 2)) {
                events.add(Run.JSON.readTree(record.value()));
            }
            events.removeIf(event -> !event.has("after"));
            assertAllThatWasLeft(events, 246_970);
        }
    }

    @Test
    void theConnectorGoesOnFromAnOffsetInsideAStep() throws Exception {
        restoreTopic("__tailrace.stored-connect", "connect.topic");
        Map<String, Object> offset =
                Run.JSON.readValue(DESTINATIONS.resolve("connect-offset.json").toFile(), new TypeReference<>() {});
        TailraceTask task = new TailraceTask();
        task.initialize(new StoredOffsets(Map.of(Map.of("stream", "binlog"), offset)));
        List<JsonNode> events = new ArrayList<>();

        try (Database unused = mariaDb.newDatabase()) {
            Map<String, String> configuration = Connectors.of("stored-connect", unused);
            configuration.putAll(Map.of("name", "shop", "include", "shop.*", "start", "snapshot"));
            task.start(configuration);
            Await.until(() -> "the last order and item in " + events, () -> {
                poll(task, events);
                return rowsOf("orders", events).size() >= ORDERS.size()
                        && rowsOf("items", events).contains(item(246_972));
            });
        } finally {
            task.stop();
        }

        // The offset lies inside a chunk, which is selected again.
        assertAllThatWasLeft(events, 250);
    }

    @Test
    void theTarantoolSinkGoesOnFromItsPositionSpace() throws IOException {
        try (Tarantool tarantool = new Tarantool()) {
            tarantool.createSpace("orders");
            tarantool.createSpace("items");
            tarantool.eval(
                    "box.schema.space.create('tailrace'):create_index('primary', {parts = {{1, 'string'}, {2, 'string'}, {3, 'string'}, {4, 'unsigned'}}})");
            for (String tuple : Files.readAllLines(DESTINATIONS.resolve("tarantool.space"))) {
                tarantool.eval("box.space.tailrace:insert((require('msgpack').decode(require('digest').base64_decode('"
                        + tuple + "'))))");
            }

            tailrace.configure(mariaDb, """
                    sinks.out {
                      %s, start = snapshot
                      mappings = [
                        { database = shop, table = orders, space = orders, columns = [id, size] }
                        { database = shop, table = items, space = items, columns = [id] }
                      ]
                    }""".formatted(tarantool.sinkKeys())).catchUp();

            assertThat(tarantool.tuples("orders")).containsExactly("[1,\"S\"]", "[2,\"M\"]", "[4000000000,\"L\"]");
            assertThat(tarantool.tuples("items"))
                    .isEqualTo(
                            itemsAfter(250).stream().map(id -> "[" + id + "]").toList());
        }
    }

    private static void assertAllThatWasLeft(List<JsonNode> events, int lastItemCopied) {
        assertThat(rowsOf("orders", events)).isEqualTo(ORDERS);
        assertThat(rowsOf("items", events))
                .isEqualTo(itemsAfter(lastItemCopied).stream()
                        .map(StoredSamplesIT::item)
                        .toList());
    }

    private static List<String> rowsOf(String table, List<JsonNode> events) {
        return events.stream()
                .filter(event -> event.get("table").asText().equals(table))
                .map(event -> event.get("after").toString())
                .toList();
    }

    private static List<Integer> itemsAfter(int key) {
        return ITEMS.stream().filter(id -> id > key).toList();
    }

    private static String item(int id) {
        return "{\"id\":" + id + ",\"name\":null}";
    }

    private static void poll(TailraceTask task, List<JsonNode> events) {
        List<SourceRecord> records = Unchecked.get(task::poll);
        for (SourceRecord record : records == null ? List.<SourceRecord>of() : records) {
            if (record.topic().startsWith("stored-connect.shop.")) {
                events.add(asEvent((Struct) record.value()));
            }
            task.commitRecord(record, null);
        }
    }

    /** In the shape of the other sinks' events, as far as this test looks at them. */
    private static JsonNode asEvent(Struct value) {
        ObjectNode event = Run.JSON
                .createObjectNode()
                .put("table", value.getStruct("source").getString("table"));
        ObjectNode row = event.putObject("after");
        Struct after = value.getStruct("after");
        after.schema().fields().forEach(field -> row.putPOJO(field.name(), after.get(field)));
        return event;
    }

    /** A server as it was after the sample's binlog. */
    private static Server restore(ServerKind kind, Path folder, Path sample) throws IOException {
        Path log = Files.copy(sample.resolve("binlog.000002"), folder.resolve("binlog.000002"));
        Files.writeString(folder.resolve("binlog.index"), log + "\n");
        Server server = Servers.startLocally(kind, folder, "--server-id=1", "--log-bin=" + folder.resolve("binlog"));
        server.execute("""
                SET sql_log_bin = 0;
                CREATE DATABASE shop CHARACTER SET utf8mb4;
                CREATE TABLE shop.orders (
                    id INT UNSIGNED PRIMARY KEY, remark VARCHAR(20) CHARACTER SET latin1, size ENUM('S', 'M', 'L'));
                CREATE TABLE shop.items (id INT PRIMARY KEY, name VARCHAR(200));
                INSERT INTO shop.items (id) VALUES %s
                """.formatted(ITEMS.stream().map(id -> "(" + id + ")").collect(Collectors.joining(","))));
        return server;
    }

    private static void restoreTopic(String topic, String file) throws Exception {
        KafkaBroker broker = KafkaBroker.shared();
        try (Admin admin = broker.admin();
                Producer<String, byte[]> producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", broker.address(), "linger.ms", 0),
                        new StringSerializer(),
                        new ByteArraySerializer())) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
                    .all()
                    .get();
            for (String line : Files.readAllLines(DESTINATIONS.resolve(file))) {
                String[] record = line.split("\t", -1);
                byte[] value = record.length == 1 ? null : Base64.getDecoder().decode(record[1]);
                producer.send(new ProducerRecord<>(topic, record[0], value)).get();
            }
        }
    }
}
