package dev.tailrace.it.kafka;

import static dev.tailrace.it.kafka.Counters.awaitProgress;
import static dev.tailrace.it.kafka.Counters.bump;
import static dev.tailrace.it.kafka.Records.json;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;

/** The product between a real server and a real broker, as a {@code read_committed} consumer sees it. */
class KafkaIT {
    private final KafkaBroker broker = KafkaBroker.shared();

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Tailrace standby = new Tailrace();

    @OnServers(MARIADB)
    void withUsAndTheBrokerKilledUnderLoadEachChangeArrivesOnceAndInOrder(Database database) {
        Counters counters = new Counters(database);
        configure(
                tailrace, database, "timeout = 2 s, retry.max-delay = 200 ms, producer.transaction.timeout.ms = 3000");
        try (KafkaReader topic = reader(database, "counters")) {
            counters.underLoad(() -> {
                for (int round = 0; round < Integer.getInteger("kills", 1); round++) {
                    awaitProgress(tailrace.follow(), topic).kill();
                    Run run = awaitProgress(tailrace.follow(), topic);
                    broker.kill();
                    broker.start();
                    awaitProgress(run.awaitLog("event=recovered"), topic).kill();
                }
            });
            configure(tailrace, database, "").catchUp();
            counters.assertEachChangeIsOnceAndInOrderIn(topic);
        }
    }

    @OnServers(MARIADB)
    void aStandbyWithNoStateTakesOverAcrossDdlAndFencesTheOldProcess(Database database) {
        Counters counters = new Counters(database);
        configure(tailrace, database, "");
        configure(standby, database, "");
        try (KafkaReader topic = reader(database, "counters")) {
            counters.underLoad(() -> {
                Run old = awaitProgress(tailrace.follow(), topic);
                assertThat(command(standby, "checkpoint", "show")).contains("gtid=");
                assertThat(Checked.of(standby).assertClean().report()).contains("The log goes on from");
                awaitProgress(old, topic);

                // The standby must read rows from before the DDL, which only the history in Kafka describes.
                old.signal("STOP");
                database.execute(bump(1, 5), "ALTER TABLE counters ADD note TEXT FIRST", bump(1, 5));
                standby.catchUp();
                old.signal("CONT");

                assertThat(old.awaitExit()).isEqualTo(1);
                assertThat(old.stderr())
                        .contains("Another process has taken over")
                        .doesNotContain("at dev.tailrace.");
            });
            assertThat(standby.catchUp().stderr()).doesNotContain("level=warn", "level=error");
            counters.assertEachChangeIsOnceAndInOrderIn(topic);
        }
    }

    @OnServers(MARIADB)
    void aHugeTransactionCommitsInPartsAndSurvivesAKill(Database database) {
        int rows = 100_000;
        Counters counters = new Counters(database);
        configure(tailrace, database, "max-bytes-in-flight = 64 KiB");
        configure(standby, database, "");
        database.execute(bump(1, rows));
        try (KafkaReader topic = reader(database, "counters")) {
            awaitProgress(tailrace.follow(), topic).kill();

            assertThat(command(standby, "checkpoint", "show")).contains("unfinished=");
            standby.catchUp();
            counters.assertEachChangeIsOnceAndInOrderIn(topic);
        }
    }

    @OnServers(MARIADB)
    void aRuleChoosesTheKeyAndNoTopicHoldsWhatItKeepsOut(Database database) {
        String db = database.name();
        database.execute(
                "CREATE TABLE t (email VARCHAR(20) PRIMARY KEY, customer INT)", "INSERT INTO t VALUES ('S3CRET1', 1)");
        String rule = "state-topic = " + db + "-state, new-topics.partitions = 1, rules = [{ table = " + db
                + ".t, drop = [email]";
        assertThat(Checked.of(configure(tailrace, database, rule + " }]"))
                        .assertFails("rules")
                        .report())
                .contains("part of the key, which this sink needs");
        configure(tailrace, database, rule + ", key = [customer] }]");
        database.execute("XA START 'r'", "INSERT INTO t VALUES ('S3CRET2', 2)", "XA END 'r'", "XA PREPARE 'r'");
        tailrace.catchUp();
        database.execute("XA COMMIT 'r'");
        command(tailrace, "snapshot", "out");
        tailrace.catchUp();

        try (KafkaReader rows = broker.reader(db + "." + db + ".t");
                KafkaReader state = broker.reader(db + "-state")) {
            assertThat(rows.await(5)).extracting(ConsumerRecord::key).contains("{\"customer\":1}", "{\"customer\":2}");
            assertThat(rows.await(5).toString() + state.await(3))
                    .contains("rules/digests")
                    .doesNotContain("S3CRET");
        }
    }

    @OnServers(MARIADB)
    void eachKindOfEventFindsItsTopicAndKey(Database database) {
        String db = database.name();
        tailrace.configure(
                database.server(),
                sink("own", database, "new-topics.partitions = 2"),
                sink(
                        "debezium",
                        database,
                        "format = debezium, server-name = dbz-" + db
                                + ", new-topics.partitions = 1, transaction-metadata = true, heartbeat-interval = 1 ms"),
                sink(
                        "plain",
                        database,
                        "format = maxwell, delivery = at-least-once, topic = all-%s, statement-topic = all-%1$s"
                                .formatted(db)));
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE TABLE `größe $` (v INT)",
                "INSERT INTO t VALUES (1)",
                "UPDATE t SET id = 2",
                "INSERT INTO `größe $` VALUES (7), (8), (9)",
                "TRUNCATE t");
        tailrace.catchUp();

        assertThat(summary(db + "." + db + ".t", "/type", 5))
                .containsExactlyInAnyOrder(
                        "{\"id\":1} INSERT",
                        "{\"id\":1} DELETE",
                        "{\"id\":2} INSERT",
                        "null TRUNCATE",
                        "null TRUNCATE");
        assertThat(summary(db + "." + db + ".gr_u00f6_u00dfe_u0020_u0024", "/after/v", 3))
                .containsExactly("null 7", "null 8", "null 9");
        assertThat(summary(db, "/type", 2)).containsExactly("null DDL", "null DDL");
        assertThat(summary("dbz-" + db + "." + db + ".t", "/op", 4))
                .containsExactly("{\"id\":1} c", "{\"id\":1} d", "{\"id\":1} tombstone", "{\"id\":2} c");
        assertThat(summary("dbz-" + db + ".transaction", "/event_count", 6))
                .map(line -> line.replaceAll("\\d+-\\d+-\\d+", "GTID").replace("{\"id\":\"GTID\"} ", ""))
                .containsExactly("null", "1", "null", "2", "null", "3");
        assertThat(summary("__debezium-heartbeat.dbz-" + db, "/ts_ms", 1))
                .allMatch(line -> line.matches("\\{\"serverName\":\"dbz-" + db + "\"} \\d+"));
        assertThat(summary("all-" + db, "/type", 7))
                .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                .containsExactlyInAnyOrder(
                        "insert", "delete", "insert", "insert", "insert", "insert", "table-truncate");
    }

    @OnServers(MARIADB)
    void anOperatorCanSkipAnOversizedTransactionSnapshotAndSetTheCheckpoint(Database database) {
        String topic = database.name() + "." + database.name() + ".t";
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, v LONGTEXT)");
        configure(tailrace, database, "producer.max.request.size = 500000, new-topics.config.cleanup.policy = compact");
        database.execute("INSERT INTO t VALUES (1, REPEAT('x', 600000))");
        String oversized = database.server().executedGtids();
        database.execute("INSERT INTO t VALUES (2, '')");

        Run stopped = tailrace.startCatchingUp();
        assertThat(stopped.awaitExit()).isEqualTo(1);
        assertThat(stopped.stderr()).contains("too large", oversized);

        assertThat(command(tailrace, "checkpoint", "skip", "out", oversized)).contains("skip=" + oversized);
        configure(tailrace, database, "");
        command(tailrace, "snapshot", "out");
        tailrace.catchUp();
        assertThat(summary(topic, "/type", 9))
                .filteredOn(record -> record.startsWith("{\"id\""))
                .containsExactlyInAnyOrder("{\"id\":2} INSERT", "{\"id\":1} SNAPSHOT", "{\"id\":2} SNAPSHOT");
        try (KafkaReader reader = broker.reader(topic)) {
            Map<Integer, String> types = reader.await(9).stream()
                    .collect(Collectors.groupingBy(
                            ConsumerRecord::partition,
                            Collectors.mapping(
                                    record -> json(record.value()).get("type").asText(), Collectors.joining(" "))));
            assertThat(types.values())
                    .hasSize(3)
                    .allMatch(each -> each.matches("(INSERT )?SNAPSHOT_START( SNAPSHOT)* SNAPSHOT_END"));
        }

        assertThat(command(tailrace, "checkpoint", "set", "out", "--gtid", oversized))
                .contains("start=");
        tailrace.catchUp();
        assertThat(summary(topic, "/type", 10))
                .filteredOn("{\"id\":2} INSERT"::equals)
                .hasSize(2);
    }

    private Tailrace configure(Tailrace product, Database database, String keys) {
        return product.configure(database.server(), sink("out", database, keys));
    }

    /** A new sink starts from this moment. */
    private String sink(String name, Database database, String keys) {
        return """
                sinks.%s {
                  type = kafka, bootstrap-servers = "%s", server-name = %s, include = "%3$s.*"
                  start.gtid = "%s", new-topics.partitions = 3
                  %s
                }""".formatted(
                name, broker.address(), database.name(), database.server().executedGtids(), keys);
    }

    private KafkaReader reader(Database database, String table) {
        return broker.reader(database.name() + "." + database.name() + "." + table);
    }

    /** Each record's key, and one field of its value. */
    private List<String> summary(String topic, String field, int atLeast) {
        try (KafkaReader reader = broker.reader(topic)) {
            return reader.await(atLeast).stream()
                    .map(record -> record.key() + " "
                            + (record.value() == null
                                    ? "tombstone"
                                    : json(record.value()).at(field).asText()))
                    .toList();
        }
    }

    private static String command(Tailrace product, String... words) {
        String[] all = Stream.concat(
                        Stream.of(words), Stream.of("-c", product.configFile().toString()))
                .toArray(String[]::new);
        return product.start(all).awaitSuccess().stdout();
    }
}
