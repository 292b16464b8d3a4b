package dev.tailrace.it.migration;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_5_7;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.connect.Connectors;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.ConnectCluster;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** Real Debezium runs in a Connect worker and is replaced while rows are written. One consumer reads throughout. */
@Timeout(900)
class DebeziumSwitchIT {
    private static final int ROWS = 5;
    private static final int RECORDS_EACH = 1500;

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final KafkaBroker broker = KafkaBroker.shared();
    private final AtomicBoolean writing = new AtomicBoolean(true);

    /** MySQL 5.7 runs without GTIDs, so that its offset is a file and a position. */
    @OnServers({MARIADB, MYSQL_8_4, MYSQL_5_7})
    @InLongRound({MARIADB, MYSQL_8_4, MYSQL_5_7})
    void aSinkAndTheConnectorEachGoOnWhereDebeziumStopped(ServerKind kind) {
        try (Server server = kind == MYSQL_5_7 ? Servers.start(kind, "--gtid-mode=OFF") : Servers.start(kind);
                Database database = server.newDatabase();
                ConnectCluster cluster = new ConnectCluster(broker, 1, false);
                Consumer ofSink = new Consumer("to-sink", database);
                Consumer ofConnector = new Consumer("to-connector", database)) {
            database.execute(
                    "CREATE TABLE users (id INT PRIMARY KEY, n INT NOT NULL DEFAULT 0, password TEXT, bio TEXT, price DECIMAL(6, 2))",
                    "CREATE TABLE `users$log` (id INT PRIMARY KEY)",
                    "CREATE TABLE users_secrets (id INT PRIMARY KEY)",
                    "INSERT INTO users (id) VALUES "
                            + IntStream.rangeClosed(1, ROWS)
                                    .mapToObj(id -> "(" + id + ")")
                                    .collect(Collectors.joining(",")));
            List<Consumer> consumers = List.of(ofSink, ofConnector);
            consumers.forEach(consumer -> cluster.register(consumer.name, debezium(consumer.name, database)));
            consumers.forEach(
                    consumer -> cluster.await(consumer.name, "to take its snapshot", () -> consumer.read() == ROWS));
            CompletableFuture<Integer> writer = CompletableFuture.supplyAsync(() -> write(database));
            try {
                for (Consumer consumer : consumers) {
                    cluster.await(consumer.name, "to stream", () -> consumer.read() > RECORDS_EACH);
                    cluster.stop(consumer.name);
                    consumer.noteSwitch();
                }
                startSink(cluster, ofSink.name);
                Map<String, String> swapped = debezium(ofConnector.name, database);
                swapped.put("connector.class", Connectors.CLASS);
                cluster.call("PUT", "/connectors/" + ofConnector.name + "/config", swapped);
                cluster.resume(ofConnector.name);
                for (Consumer consumer : consumers) {
                    Await.until(
                            () -> consumer.name + " to go on:\n" + cluster.log(),
                            () -> consumer.read() > consumer.atSwitch + RECORDS_EACH);
                }
            } finally {
                writing.set(false);
            }
            int transactions = writer.join();
            consumers.forEach(consumer -> consumer.assertSaw(transactions));
            // Even the schemas of a table with an unusual name are Debezium's.
            assertThat(ofConnector.records.stream()
                            .map(record -> record.key().replaceFirst("\"payload\".*", ""))
                            .distinct())
                    .hasSize(2);
        }
    }

    private void startSink(ConnectCluster cluster, String name) {
        Map.of("shop.json", "", "offsets.json", "/offsets")
                .forEach((file, path) -> Unchecked.run(() -> Files.writeString(
                        tailrace.folder().resolve(file),
                        cluster.call("GET", "/connectors/" + name + path, null).toString())));
        String printed = tailrace.start("import", "debezium", "shop.json", "--offset", "offsets.json")
                .awaitSuccess()
                .stdout();
        assertThat(printed).doesNotContain(Server.PASSWORD);
        tailrace.configure(printed).environment("MYSQL_PASSWORD", Server.PASSWORD);
        tailrace.finish("check").awaitSuccess();
        tailrace.follow();
    }

    private Map<String, String> debezium(String prefix, Database database) {
        Map<String, String> keys = new HashMap<>();
        """
        connector.class=io.debezium.connector.%s
        database.hostname=%s
        database.port=%d
        database.user=%s
        database.password=%s
        database.server.id=%d
        database.ssl.mode=%s
        topic.prefix=%s
        table.include.list=DB.users,DB.users[$]log
        column.exclude.list=.*\\.password
        column.truncate.to.4.chars=DB.users.bio
        decimal.handling.mode=string
        include.schema.changes=false
        snapshot.locking.mode=none
        schema.history.internal.kafka.bootstrap.servers=%s
        schema.history.internal.kafka.topic=history-%8$s
        topic.creation.default.partitions=3
        topic.creation.default.replication.factor=1""".formatted(
                        database.server().kind().isMariaDb() ? "mariadb.MariaDbConnector" : "mysql.MySqlConnector",
                        Ports.HOST,
                        database.server().port(),
                        Server.USER,
                        Server.PASSWORD,
                        5400 + prefix.length(),
                        database.server().kind().isMariaDb()
                                ? "trust"
                                : database.server().kind().offersTls() ? "required" : "disabled",
                        prefix + "-DB",
                        broker.address())
                .replaceAll("\\bDB\\b", database.name())
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> keys.put(pair[0], pair[1]));
        return keys;
    }

    /** Transaction number n sets that number in every row, and logs it. */
    private int write(Database database) {
        int n = 0;
        try (Sql session = database.connect()) {
            while (writing.get()) {
                n++;
                session.execute(
                        "BEGIN",
                        "UPDATE users SET n = " + n + ", password = 'hunter2', bio = 'open-hunter2', price = 1.50",
                        "INSERT INTO users_secrets VALUES (" + n + ")",
                        "INSERT INTO `users$log` VALUES (" + n + ")",
                        "COMMIT");
                LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
            }
        }
        return n;
    }

    private final class Consumer implements AutoCloseable {
        final String name;
        int atSwitch;
        private final String users;
        private final KafkaReader reader;
        private final List<ConsumerRecord<String, String>> records = new ArrayList<>();

        Consumer(String name, Database database) {
            this.name = name;
            String prefix = name + "-" + database.name() + "." + database.name();
            users = prefix + ".users";
            reader = broker.reader(prefix + "\\..*");
        }

        int read() {
            reader.forEachNew(records::add);
            return records.size();
        }

        void noteSwitch() {
            atSwitch = read();
        }

        void assertSaw(int transactions) {
            String last = "\"n\":" + transactions + ",";
            Await.until(
                    name + " to catch up",
                    () -> read() > 0
                            && records.stream()
                                            .filter(record -> record.value().contains(last))
                                            .count()
                                    == ROWS
                            && records.stream().anyMatch(record -> record.key().endsWith(":" + transactions + "}}")));
            assertThat(records).extracting(ConsumerRecord::topic).containsOnly(users, users + "_log");
            assertThat(records).noneMatch(record -> record.value().matches(".*(hunter2|password).*"));
            // A key with other bytes, or in another partition, would be a group of its own.
            Map<String, List<Integer>> byKey = records.stream()
                    .filter(record -> record.topic().equals(users))
                    .collect(Collectors.groupingBy(
                            record -> record.partition() + record.key(),
                            Collectors.mapping(record -> after(record).path("n").asInt(), Collectors.toList())));
            assertThat(byKey).hasSize(ROWS);
            byKey.values().forEach(numbers -> {
                assertThat(numbers.stream().distinct().toList())
                        .isEqualTo(
                                IntStream.rangeClosed(0, transactions).boxed().toList());
                assertThat(numbers)
                        .as("Only Debezium's last transaction may come again")
                        .isSorted()
                        .hasSizeLessThanOrEqualTo(transactions + 2);
            });
            assertThat(records.stream()
                            .filter(record -> !record.topic().equals(users))
                            .map(record -> after(record).path("id"))
                            .distinct()
                            .count())
                    .isEqualTo(transactions);
            assertThat(records.stream()
                            .filter(record -> record.topic().equals(users))
                            .map(DebeziumSwitchIT::after)
                            .filter(row -> row.path("n").asInt() > 0)
                            .map(row -> row.path("bio") + " " + row.path("price") + " " + row.size())
                            .distinct())
                    .containsExactly("\"open\" \"1.50\" 4");
        }

        @Override
        public void close() {
            reader.close();
        }
    }

    private static JsonNode after(ConsumerRecord<String, String> record) {
        return Unchecked.get(() -> Run.JSON.readTree(record.value())).at("/payload/after");
    }
}
