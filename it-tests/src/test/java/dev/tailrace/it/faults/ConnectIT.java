package dev.tailrace.it.faults;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.connect.Connectors;
import dev.tailrace.it.connect.Converted;
import dev.tailrace.it.server.ConnectCluster;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The plugin archive on two real workers. They are slow to start, so all tests share them, and the last kills one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConnectIT {
    private static final boolean EXACTLY_ONCE = !Boolean.getBoolean("connect.at-least-once");
    private static final long CHANGES = Long.getLong("connect.changes", 12_000);
    private static final String DUMPS = "SELECT id FROM information_schema.processlist WHERE command = 'Binlog Dump'";
    private static final KafkaBroker BROKER = KafkaBroker.shared();

    @AutoClose
    private static final ConnectCluster CLUSTER = new ConnectCluster(BROKER, 2, EXACTLY_ONCE);

    @Test
    void theArchiveBringsNothingThatBelongsToTheWorker() throws IOException {
        try (ZipFile archive = new ZipFile(ConnectCluster.ARCHIVE.toFile())) {
            assertThat(archive.stream().map(ZipEntry::getName))
                    .anyMatch(name -> name.contains("lib/binlog-source-mysql"))
                    .noneMatch(name -> name.matches(".*/lib/(slf4j|kafka-clients|connect-).*"));
        }
    }

    @Test
    void validationNamesEachFaultAndEchoesNoPassword() {
        Map<String, String> bad = Map.of(
                "connector.class",
                Connectors.CLASS,
                "name",
                "bad",
                "source.hosts",
                "127.0.0.1:port",
                "source.password",
                Server.PASSWORD,
                "database.password",
                Server.PASSWORD,
                "include",
                "orders");

        JsonNode answer = CLUSTER.call("PUT", "/connector-plugins/Tailrace/config/validate", bad);

        assertThat(answer.get("configs")
                        .valueStream()
                        .map(config -> config.get("value"))
                        .filter(value -> !value.path("errors").isEmpty()))
                .extracting(value -> value.get("name").asText())
                .containsExactlyInAnyOrder(
                        "source.hosts", "source.user", "include", "topic.prefix", "checkpoint.kafka.bootstrap.servers");
        assertThat(answer.toString()).doesNotContain(Server.PASSWORD);
        assertThat(CLUSTER.send("PUT", "/connectors/bad/config", bad).status()).isEqualTo(400);
    }

    @OnServers({MARIADB, MYSQL_8_4})
    void everyKindOfColumnPassesThroughJsonWithSchemasAndAvro(Database database) {
        String name = "types-" + database.name();
        database.execute("""
                CREATE TABLE `1 é` (id INT PRIMARY KEY, `unit price` DECIMAL(8, 2), 名 VARCHAR(9), t TINYINT,
                    u BIGINT UNSIGNED, f FLOAT, d DOUBLE, b BIT, bits BIT(10), y YEAR, day DATE, span TIME(6), at DATETIME(6),
                    stamp TIMESTAMP NULL, bin BLOB, e ENUM('a', 'b'), s SET('x', 'y'), j JSON, p POINT, g GEOMETRY)""");
        Map<String, String> configuration = Connectors.of(name, database);
        configuration.putAll(Map.of("avro-field-names", "true", "unsigned-bigint", "precise"));
        configuration.putAll(Map.of("transaction.boundary", "interval", "transaction.boundary.interval.ms", "500"));
        CLUSTER.register(name, configuration);
        if (!database.server().kind().isMariaDb()) {
            // Needs the plugin's own copy of a native library that the worker has too.
            database.execute("SET binlog_transaction_compression = ON");
        }
        database.execute(
                """
                INSERT INTO `1 é` VALUES (1, -0.5, '語', -1, ~0, 0.5, 0.1, 1, 513, 2027, '2027-01-02', '-01:00:00.5',
                    '2027-01-02 03:04:05.000006', '2027-01-02 03:04:05', X'00FF', 'b', 'x,y', '[1]', POINT(1, 2), POINT(3, 4))""",
                "INSERT INTO `1 é` (id) VALUES (2)",
                "UPDATE `1 é` SET id = 3 WHERE id = 1",
                "ALTER TABLE `1 é` ADD n INT");

        try (KafkaReader rows = BROKER.reader(name + "\\..*");
                KafkaReader ddl = BROKER.reader(name)) {
            List<ConsumerRecord<String, String>> records = await(name, rows, 5);
            assertThat(records)
                    .extracting(record -> Converted.throughAvro(record.key()).get("id") + " "
                            + (record.value() == null
                                    ? "tombstone"
                                    : Converted.throughAvro(record.value()).get("op")))
                    .containsExactly("1 c", "2 c", "1 d", "1 tombstone", "3 c");
            Struct row = Converted.throughAvro(records.get(0).value()).getStruct("after");
            assertThat(row.get("unit_price"))
                    .isEqualTo(new BigDecimal(database.value("SELECT `unit price` FROM `1 é` WHERE id = 3")));
            assertThat(row.get("u")).isEqualTo(new BigDecimal("18446744073709551615"));
            assertThat(row.get("_u540d")).isEqualTo("語");
            assertThat(Converted.throughAvro(await(name, ddl, 1).get(0).value()).getString("ddl"))
                    .endsWith("ADD n INT");
        }
        CLUSTER.call("DELETE", "/connectors/" + name, null);
    }

    @OnServers(MARIADB)
    void readyJsonFillsEachPartitionAsTheConverterDoesAndEachGetsATruncate(Database database) {
        database.execute(
                "CREATE TABLE t (id VARCHAR(9) PRIMARY KEY, price DECIMAL(4, 2) DEFAULT 1.5, day DATE, bin BLOB)");
        Map<String, String> plain = Connectors.of("twin", database);
        plain.putAll(Map.of("truncates", "true", "partial-images", "array", "topic.creation.default.partitions", "3"));
        plain.putAll(Map.of("decimals", "double", "time-precision", "connect", "binary", "hex"));
        plain.putAll(Map.of("column-defaults", "true", "transaction-metadata", "true", "heartbeat-interval.ms", "500"));
        Map<String, String> ready = new HashMap<>(plain);
        ready.putAll(Map.of(
                "ready-json", "true",
                "key.converter", "org.apache.kafka.connect.converters.ByteArrayConverter",
                "value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter",
                "transforms", "route",
                "transforms.route.type", "org.apache.kafka.connect.transforms.RegexRouter",
                "transforms.route.regex", ".+",
                "transforms.route.replacement", "ready.$0"));
        CLUSTER.register("plain", plain);
        CLUSTER.register("ready", ready);
        database.execute(
                "TRUNCATE t",
                "INSERT INTO t VALUES ('😀', 0.1, '2027-01-02', X'00FF')",
                "UPDATE t SET id = 'é'",
                "SET binlog_row_image = MINIMAL",
                "UPDATE t SET day = NULL",
                "TRUNCATE t");

        try (KafkaReader converted = BROKER.reader("twin\\..*");
                KafkaReader handedOver = BROKER.reader("ready\\.twin\\..*");
                KafkaReader heartbeats = BROKER.reader("ready.__debezium-heartbeat.twin")) {
            // Six copies of a TRUNCATE, five records of rows, and three times BEGIN and END.
            List<ConsumerRecord<String, String>> records = await("plain", converted, 17);
            assertThat(Converted.byPartition(await("ready", handedOver, 17))).isEqualTo(Converted.byPartition(records));
            Map<Integer, List<Struct>> envelopes = records.stream()
                    .filter(record -> record.topic().endsWith(".t") && record.value() != null)
                    .collect(Collectors.groupingBy(
                            ConsumerRecord::partition,
                            Collectors.mapping(record -> Converted.throughAvro(record.value()), Collectors.toList())));
            assertThat(envelopes.values())
                    .extracting(list ->
                            list.stream().map(value -> value.getString("op")).collect(Collectors.joining()))
                    .hasSize(3)
                    .allMatch(operations -> operations.matches("t[cud]*t"));
            assertThat(envelopes.values().stream().flatMap(List::stream))
                    .filteredOn(value -> value.get("op").equals("u"))
                    .extracting(value -> value.getStruct("after").toString())
                    .containsExactly("Struct{id=[é],price=[],day=[null],bin=[]}");
            assertThat(await("ready", heartbeats, 1).get(0).key()).contains("\"serverName\":\"twin\"");
        }
        CLUSTER.call("DELETE", "/connectors/plain", null);
        CLUSTER.call("DELETE", "/connectors/ready", null);
    }

    @OnServers(MARIADB)
    void anOperatorSkipsCopiesRewindsAndResetsThroughTheOffsetsEndpoint(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, day DATE, secret TEXT)",
                "SET sql_mode = ''",
                "INSERT INTO t VALUES (1, '0000-00-00', 'x')");
        Map<String, String> configuration = Connectors.of("operated", database);
        configuration.putAll(Map.of("start", "snapshot", "source.password", "wrong", "unfit-values", "string"));
        configuration.putAll(Map.of("rules.t.table", database.name() + ".t", "rules.t.drop", "secret"));
        CLUSTER.call("PUT", "/connectors/operated/config", configuration);
        assertThat(CLUSTER.awaitFailure("operated")).contains("password");
        CLUSTER.stop("operated");
        configuration.put("source.password", Server.PASSWORD);
        CLUSTER.call("PUT", "/connectors/operated/config", configuration);
        CLUSTER.resume("operated");

        try (KafkaReader reader = BROKER.reader("operated\\..*")) {
            Struct copied =
                    Converted.throughAvro(await("operated", reader, 1).get(0).value());
            assertThat(copied.getStruct("after").get("day")).isEqualTo("0000-00-00");
            assertThat(copied.getStruct("after").schema().field("secret")).isNull();
            database.execute(
                    "SET binlog_row_image = MINIMAL", "INSERT INTO t (id) VALUES (2)", "SET binlog_row_image = FULL");
            String unfit = database.server().executedGtids();
            assertThat(CLUSTER.awaitFailure("operated")).contains(unfit, "binlog_row_image = FULL");
            database.execute("UPDATE t SET id = 3 WHERE id = 1");
            operate("skip", unfit, reader, 4);
            operate("start", "gtid " + unfit, reader, 7);
            database.execute("SET sql_log_bin = 0", "DELETE FROM t WHERE id = 2");
            operate("snapshot", database.name() + ".t", reader, 8);
            CLUSTER.stop("operated");
            CLUSTER.call("DELETE", "/connectors/operated/offsets", null);
            CLUSTER.resume("operated");

            assertThat(await("operated", reader, 9))
                    .extracting(record -> record.value() == null
                            ? "-"
                            : Converted.throughAvro(record.value()).get("op"))
                    .containsExactly("r", "d", "-", "c", "d", "-", "c", "r", "r");
        }
        CLUSTER.call("DELETE", "/connectors/operated", null);
    }

    @OnServers(MARIADB)
    void thePositionAndThousandsOfTablesOutliveAPurgeThoughTransformsDropEveryRecord(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase();
                KafkaReader reader = BROKER.reader("routed");
                KafkaReader checkpoint = BROKER.reader("__tailrace.quiet")) {
            String columns = IntStream.range(0, 12)
                    .mapToObj(n -> "a_column_with_a_long_name_" + n + " INT")
                    .collect(Collectors.joining(", "));
            IntStream.range(0, 2000)
                    .forEach(n -> database.execute("CREATE TABLE t" + n + " (" + columns + ") ENGINE=MEMORY"));
            database.execute(
                    "CREATE TABLE excluded (id INT)", "CREATE TABLE dropped (id INT)", "CREATE TABLE kept (old INT)");
            Map<String, String> configuration = Connectors.of("quiet", database);
            configuration.put("exclude", "*.excluded");
            configuration.putAll(Map.of(
                    "transforms", "drop, unwrap, route",
                    "transforms.drop.type", "org.apache.kafka.connect.transforms.Filter",
                    "transforms.drop.predicate", "kept",
                    "transforms.drop.negate", "true",
                    "transforms.route.type", "org.apache.kafka.connect.transforms.RegexRouter",
                    "transforms.route.regex", ".*",
                    "transforms.route.replacement", "routed",
                    "predicates", "kept",
                    "predicates.kept.type", "org.apache.kafka.connect.transforms.predicates.TopicNameMatches",
                    "predicates.kept.pattern", ".*kept"));
            configuration.put("transforms.unwrap.type", "io.debezium.transforms.ExtractNewRecordState");
            configuration.put("transforms.unwrap.add.fields", "op,table");
            CLUSTER.register("quiet", configuration);

            database.execute("INSERT INTO dropped VALUES (1)", "FLUSH BINARY LOGS", "INSERT INTO excluded VALUES (1)");
            String end = server.executedGtids();
            CLUSTER.await(
                    "quiet",
                    "to store " + end,
                    () -> checkpoint.records().stream()
                            .anyMatch(record -> record.key().endsWith("entry/position")
                                    && record.value().contains(end)));
            assertThat(checkpoint.records().stream()
                            .filter(record -> record.key().contains("entry/schema/table/"))
                            .mapToInt(ConsumerRecord::serializedValueSize)
                            .sum())
                    .isGreaterThan(1 << 20);
            CLUSTER.stop("quiet");
            purge(database);
            database.execute("INSERT INTO kept VALUES (7)", "ALTER TABLE kept RENAME COLUMN old TO new");
            CLUSTER.resume("quiet");

            assertThat(await("quiet", reader, 1))
                    .extracting(record -> Converted.throughAvro(record.value()).toString())
                    .containsExactly("Struct{old=7,__op=c,__table=kept}");

            CLUSTER.stop("quiet");
            // Connect can drop a task's status while the task still reads.
            Await.until("the task to leave", () -> database.column(DUMPS).isEmpty());
            database.execute("UPDATE kept SET new = 8", "FLUSH BINARY LOGS");
            purge(database);
            configuration.putAll(Map.of("snapshot-when-purged", "true", "include", database.name() + ".kept"));
            CLUSTER.call("PUT", "/connectors/quiet/config", configuration);
            CLUSTER.resume("quiet");

            assertThat(Converted.throughAvro(await("quiet", reader, 2).get(1).value()))
                    .hasToString("Struct{new=8,__op=r,__table=kept}");
            CLUSTER.call("DELETE", "/connectors/quiet", null);
        }
    }

    @OnServers(MARIADB)
    @Order(Integer.MAX_VALUE)
    void eachChangeComesOnceThoughTheWorkerIsKilledAndTheDatabaseFailsOver(ServerKind kind) {
        ServerPair servers = ServerPair.shared(kind);
        TopicReplay replay = new TopicReplay();
        try (Database database = servers.primary().newDatabase();
                KafkaReader reader = BROKER.reader("shop\\..*")) {
            Map<String, String> configuration = Connectors.of("shop", database, servers.standby());
            configuration.putAll(Map.of(
                    "exclude",
                    "*." + Workload.NUMBERS,
                    "truncates",
                    "true",
                    "value.converter.schemas.enable",
                    "false"));
            configuration.put("value.converter", "org.apache.kafka.connect.json.JsonConverter");
            configuration.put("exactly.once.support", EXACTLY_ONCE ? "required" : "requested");
            CLUSTER.register("shop", configuration);
            Map<String, String> second = Connectors.of("second", database, servers.standby());
            second.put("include", "?" + database.name() + ".nothing");
            assertThat(CLUSTER.register("second", second)).isNotEqualTo(CLUSTER.awaitRunning("shop"));

            try (Workload workload = new Workload(servers, database)) {
                workload.start(new Random(Long.getLong("seed", 8)), 2000);
                workload.demand(CHANGES / 2);
                // The first writer begins with a transaction of many batches, which this should cut.
                CLUSTER.await("shop", "to be under way", () -> reader.records().size() > 1500);
                String killed = CLUSTER.awaitRunning("shop");
                CLUSTER.kill(killed);
                long before = replay.catchUp(reader.records()).changes();
                CLUSTER.await(
                        "shop",
                        "to go on elsewhere",
                        () -> replay.catchUp(reader.records()).changes() > before + 1000);
                assertThat(CLUSTER.awaitRunning("shop")).isNotEqualTo(killed);

                workload.demand(workload.committed() + CHANGES / 2);
                servers.failOver();
                long due = workload.committed() + CHANGES / 4;
                Await.until("writes to the standby", () -> workload.committed() >= due);
                long changes = workload.finish();
                CLUSTER.await(
                        "shop",
                        "to deliver " + changes,
                        () -> replay.catchUp(reader.records()).changes() >= changes);

                System.out.printf(
                        "Connect: %d changes, %d repeats, the kill after %d%n", changes, replay.repeats(), before);
                assertThat(replay.changes()).isEqualTo(changes);
                assertThat(EXACTLY_ONCE ? replay.repeats() : 0).isZero();
                try (Sql sql = workload.connect()) {
                    replay.assertEquals(sql);
                }
            }
            servers.rejoin();
            Replication.follow(servers.primary(), servers.standby());
        }
        assertThat(CLUSTER.log()).doesNotContain(Server.PASSWORD);
    }

    private static void purge(Database database) {
        Await.until("a purge", () -> {
            database.execute("PURGE BINARY LOGS BEFORE NOW() + INTERVAL 1 DAY");
            return database.column("SHOW BINARY LOGS").size() == 1;
        });
    }

    private static void operate(String request, String value, KafkaReader reader, int records) {
        CLUSTER.stop("operated");
        Connectors.request(CLUSTER, "operated", request, value);
        CLUSTER.resume("operated");
        await("operated", reader, records);
    }

    private static List<ConsumerRecord<String, String>> await(String connector, KafkaReader reader, int count) {
        CLUSTER.await(
                connector,
                "to write " + count + " records",
                () -> reader.records().size() >= count);
        return reader.records();
    }
}
