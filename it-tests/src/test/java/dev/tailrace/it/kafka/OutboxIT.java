package dev.tailrace.it.kafka;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.check.Checked;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.DebeziumJvm;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.KafkaReader;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** The outbox between a real server and a real broker. */
@Timeout(600)
class OutboxIT {
    private static final String USUAL = """
            CREATE TABLE outbox (id CHAR(36) PRIMARY KEY, aggregatetype VARCHAR(255), aggregateid VARCHAR(255),
                type VARCHAR(255), payload JSON, sent BOOL)""";

    private static final String ROUTERS = """
            database.include.list=%s
            include.schema.changes=false
            schema.history.internal.store.only.captured.databases.ddl=true
            predicates=usual,custom
            predicates.usual.type=org.apache.kafka.connect.transforms.predicates.TopicNameMatches
            predicates.usual.pattern=peer.*outbox
            predicates.custom.type=org.apache.kafka.connect.transforms.predicates.TopicNameMatches
            predicates.custom.pattern=peer.*messages
            transforms=usual,custom
            transforms.usual.type=io.debezium.transforms.outbox.EventRouter
            transforms.usual.predicate=usual
            transforms.custom.type=io.debezium.transforms.outbox.EventRouter
            transforms.custom.predicate=custom
            transforms.custom.route.by.field=kind
            transforms.custom.route.topic.replacement=outbox.custom.${routedByValue}
            transforms.custom.table.field.event.id=uuid
            transforms.custom.table.field.event.key=customer
            transforms.custom.table.field.event.payload=body
            transforms.custom.table.field.event.timestamp=created
            transforms.custom.table.fields.additional.placement=trace:header:traceparent,version:header""";

    private static final String CUSTOM = """
            topic = "outbox.custom.{route}", route-column = kind, id-column = uuid, key-column = customer
            payload-column = body, timestamp-column = created, headers { traceparent = trace, version = version }""";

    private final KafkaBroker broker = KafkaBroker.shared();

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void eachRecordIsTheOneThatDebeziumsRouterMakes(Database database) {
        database.execute(
                USUAL,
                """
                CREATE TABLE messages (uuid BINARY(4) PRIMARY KEY, kind ENUM('a', 'b'), customer BIGINT, body BLOB,
                    created DATETIME(6), trace TEXT, version INT)""",
                "INSERT INTO outbox VALUES ('e0', 'order', '1', 'Created', '{\"before\": \"the start\"}', 0)");
        tailrace.configure(
                        database.server(),
                        sink("usual", database, "outbox", "", "start = snapshot"),
                        sink("custom", database, "messages", CUSTOM, "delivery = at-least-once"))
                .catchUp();
        ProcessBuilder command = DebeziumJvm.command(
                database.server(),
                true,
                Scratch.folder("debezium"),
                DebeziumJvm.WORKER,
                ROUTERS.formatted(database.name()));
        command.command().add(1, "-XX:TieredStopAtLevel=1");
        List<String> theirs;
        try (Run debezium = new Run(command)) {
            debezium.await("the snapshot", () -> debezium.stdout().contains("the start"));
            database.execute(
                    "BEGIN; INSERT INTO outbox VALUES ('e1', 'order', 'Zoë', 'Paid', '{\"a\":  [1.50, \"😀\"]}', 0)",
                    "DELETE FROM outbox WHERE id = 'e1'; COMMIT",
                    "INSERT INTO outbox (id, aggregatetype, aggregateid, payload) VALUES ('e2', 'com.shop.User-1', '2', '7'),"
                            + " ('e3', 'order', '1', NULL), ('e4', 'order', NULL, '[]')",
                    "UPDATE outbox SET sent = TRUE",
                    "TRUNCATE outbox",
                    "ALTER TABLE outbox ADD extra INT FIRST",
                    "INSERT INTO outbox (id, aggregatetype, aggregateid, payload) VALUES ('e5', 'order', '', '{}')",
                    "INSERT INTO messages VALUES (x'00ff10', 'a', -7, 'é', '2026-01-02 03:04:05.678999', '00-ab', 1),"
                            + " ('two', 'b', 8, '', '2026-01-02', NULL, NULL), ('end', 'a', 9, 'the end', '2026-01-03', '', 2)");
            debezium.await("the last row", () -> debezium.stdout().contains("the end"));
            theirs = debezium.stdout()
                    .lines()
                    // It names its connector in headers of its own.
                    .map(line -> line.replaceAll("__debezium\\.context\\.\\w+=[^,]*,", ""))
                    .toList();
        }
        tailrace.catchUp();

        try (KafkaReader topics = broker.reader("outbox\\..*|" + database.name() + "\\..*")) {
            assertThat(comparable(topics.records().stream().map(OutboxIT::describe)))
                    .hasSize(9)
                    .containsExactlyElementsOf(comparable(theirs.stream()));
        }
    }

    @OnServers(MARIADB)
    void whatGivesNoRecordIsFoundByTheCheckOrStopsTheSinkUntilItsRemedyIsApplied(Database database) {
        String db = database.name();
        String topic = "topic = \"{server}.out.{route}\"";
        String include = "include = \"%s.orders\"".formatted(db);
        database.execute(USUAL, "CREATE TABLE orders (id INT PRIMARY KEY)", "CREATE TABLE users (id INT PRIMARY KEY)");
        tailrace.configure(
                database.server(),
                sink("column", database, "outbox", "payload-column = body", ""),
                sink(
                        "rule",
                        database,
                        "outbox",
                        "",
                        "rules = [{ table = \"%s.outbox\", drop = [payload] }]".formatted(db)),
                sink("table", database, "outbx", "", include));
        assertThat(Checked.of(tailrace)
                        .assertFails("tables", "tables", "tables")
                        .report())
                .contains(
                        "has no column body",
                        "needs the column payload",
                        "in 'outbox.table' matches no table. The nearest is " + db + ".outbox");
        tailrace.configure(database.server(), sink("s", database, "outbox", "", "exclude = \"*.out*\""));
        assertThat(failure()).contains("covers " + db + ".outbox, which outbox.table names");

        String keys = include + ", start.gtid = \"" + database.server().executedGtids() + "\"";
        tailrace.configure(database.server(), sink("s", database, "outbox", topic, keys));
        database.execute(
                "INSERT INTO orders VALUES (1); INSERT INTO users VALUES (1)",
                "INSERT INTO outbox (id, aggregatetype, payload) VALUES ('e1', 'a', '1'), ('e2', 'secret name', '2')",
                "REPLACE INTO outbox (id, aggregatetype, payload) VALUES ('e1', 'a', '3')",
                "ALTER TABLE outbox RENAME COLUMN payload TO body",
                "INSERT INTO outbox (id, aggregatetype, body) VALUES ('e4', 'a', '4')");
        assertThat(failure())
                .contains("aggregatetype gives no usable topic", "set dead-letter")
                .doesNotContain("secret");
        keys += ", dead-letter = rejected";
        tailrace.configure(database.server(), sink("s", database, "outbox", topic + ", updates = publish", keys));
        assertThat(failure()).contains("has no column payload", "list both names");
        String mended = topic + ", updates = publish, payload-column = [body, payload]";
        tailrace.configure(database.server(), sink("s", database, "outbox", mended, keys))
                .catchUp();

        assertThat(Programs.text(tailrace.folder().resolve("rejected"))).contains("secret name");
        try (KafkaReader outbox = broker.reader(db + "\\.out\\..*");
                KafkaReader tables = broker.reader(db + "\\." + db + "\\..*")) {
            assertThat(outbox.records()).extracting(ConsumerRecord::value).containsExactly("1", "3", "4");
            assertThat(tables.records()).extracting(ConsumerRecord::topic).containsExactly(db + "." + db + ".orders");
        }
    }

    @OnServers(MARIADB)
    void aRowThatIsFlaggedWhileItIsCopiedIsStillPublishedAndAKillRepeatsNone(Database database) {
        String db = database.name();
        database.execute(USUAL, "INSERT INTO outbox SELECT seq, 'a', seq, '', seq, 0 FROM seq_1_to_1500");
        tailrace.configure(
                database.server(),
                sink(
                        "s",
                        database,
                        "outbox",
                        "topic = " + db + ".out",
                        "start = snapshot, snapshot-rows-per-second = 1000"));

        try (KafkaReader topic = broker.reader(db + "\\.out")) {
            Run run = tailrace.follow();
            run.await("a part of the copy", () -> {
                IntStream.range(0, 20).forEach(again -> database.execute("UPDATE outbox SET sent = NOT sent"));
                return topic.records().size() > 500;
            });
            run.kill();
            tailrace.catchUp();

            assertThat(topic.records())
                    .extracting(ConsumerRecord::value)
                    .containsExactlyInAnyOrderElementsOf(database.column("SELECT payload FROM outbox"));
        }
    }

    private String failure() {
        Run run = tailrace.startCatchingUp();
        assertThat(run.awaitExit()).as(run::toString).isIn(1, 2);
        return run.stderr();
    }

    private String sink(String name, Database database, String table, String outboxKeys, String keys) {
        return """
                sinks.%s {
                  type = kafka, bootstrap-servers = "%s", server-name = %s, new-topics.partitions = 1
                  outbox {
                    table = "%3$s.%s"
                    %s
                  }
                  %s
                }""".formatted(name, broker.address(), database.name(), table, outboxKeys, keys);
    }

    private static String describe(ConsumerRecord<String, String> record) {
        String headers = Stream.of(record.headers().toArray())
                .map(header -> header.key() + "=" + (header.value() == null ? null : new String(header.value(), UTF_8)))
                .collect(joining(","));
        return String.join(" | ", record.topic(), "" + record.timestamp(), record.key(), headers, record.value());
    }

    /** Each topic keeps its order. Without a column for it, the timestamp is when each of the two read the row. */
    private static List<String> comparable(Stream<String> records) {
        return records.map(line -> line.replaceFirst("^(outbox\\.event\\S+) \\| \\d+", "$1"))
                .sorted(Comparator.comparing(line -> line.substring(0, line.indexOf(' '))))
                .toList();
    }
}
