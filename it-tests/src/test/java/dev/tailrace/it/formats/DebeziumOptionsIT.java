package dev.tailrace.it.formats;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;

/** Holds the format's options to Debezium's. Each run has one mode of each, and all that can be switched on. */
@Timeout(900)
class DebeziumOptionsIT {
    private static final String HEARTBEATS = "__debezium-heartbeat.peer";
    private static final String TRANSACTIONS = "peer.transaction";
    private static final String COLUMNS = """
            (id INT AUTO_INCREMENT PRIMARY KEY, tiny TINYINT NOT NULL DEFAULT -3, small SMALLINT UNSIGNED DEFAULT 65535,
            big BIGINT UNSIGNED DEFAULT 5, price DECIMAL(10, 2) DEFAULT 1.5, wide DECIMAL(40, 20) DEFAULT -12345678901234567890.1,
            f FLOAT DEFAULT 0.5, d DOUBLE DEFAULT 20, flag BIT DEFAULT b'1', bits BIT(10) DEFAULT b'1000000001', y YEAR DEFAULT 2027,
            day DATE DEFAULT '1969-12-31', t TIME DEFAULT '04:05:00', t6 TIME(6) DEFAULT '23:59:59.999999',
            dt DATETIME DEFAULT '2027-01-02 03:04:00', dt6 DATETIME(6) DEFAULT '1969-12-31 23:59:59.120001',
            stamp TIMESTAMP NULL DEFAULT '2027-01-02 03:04:05', made DATETIME DEFAULT CURRENT_TIMESTAMP,
            changed TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, seen TIMESTAMP NULL DEFAULT CURRENT_TIMESTAMP,
            name VARCHAR(9) NOT NULL DEFAULT 'Zoë "x"', blank CHAR(3) DEFAULT '', state ENUM('new', 'paid') DEFAULT 'paid',
            tags SET('x', 'y') DEFAULT 'x,y', bin VARBINARY(4) DEFAULT 'a~~', fixed BINARY(3), content BLOB, place POINT,
            sum INT DEFAULT (1 + 1), none INT DEFAULT NULL)""";

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void connectsTimesWithDoublesAndHex(Database database) {
        compare(database, "connect", "double", "hex", "long");
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void isoTimesWithStringsAndBase64(Database database) {
        compare(database, "isostring", "string", "base64", "precise");
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void microsecondsWithUrlSafeBase64(Database database) {
        compare(database, "microseconds", "precise", "base64-url-safe", "precise");
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void nanosecondsWithBytes(Database database) {
        compare(database, "nanoseconds", "double", "bytes", "precise");
    }

    private static void compare(Database database, String times, String decimals, String binary, String unsigned) {
        database.execute("SET time_zone = '+00:00'", "CREATE TABLE early " + COLUMNS, "INSERT INTO early () VALUES ()");
        OurRecords follower = new OurRecords(
                database,
                Map.of(
                        "time-precision",
                        times,
                        "decimals",
                        decimals,
                        "binary",
                        binary,
                        "unsigned-bigint",
                        unsigned,
                        "column-defaults",
                        true,
                        "transaction-metadata",
                        true,
                        "heartbeat-interval",
                        Duration.ofNanos(1),
                        "ddl",
                        false));
        follower.catchUp();
        List<JsonNode> all;
        try (Run debezium = DebeziumIT.startDebezium(database, """
                time.precision.mode=%s
                decimal.handling.mode=%s
                binary.handling.mode=%s
                bigint.unsigned.handling.mode=%s
                provide.transaction.metadata=true
                heartbeat.interval.ms=500
                include.schema.changes=false
                skipped.operations=none""".formatted(times, decimals, binary, unsigned))) {
            change(database);
            follower.catchUp();
            alter(database);
            follower.catchUp();
            all = debezium.await(
                            "the last END",
                            () -> String.join("", debezium.lines()).contains(".later\",\"event_count"))
                    .events();
        }
        List<JsonNode> theirs = withoutIdleRecords(all);
        List<JsonNode> ours = new ArrayList<>(follower.of(event -> event.type() != ChangeType.HEARTBEAT));
        theirs.add(all.stream()
                .filter(record -> isIn(HEARTBEATS, record))
                .findFirst()
                .orElseThrow());
        ours.add(follower.of(event -> event.type() == ChangeType.HEARTBEAT).get(0));
        theirs.forEach(DebeziumOptionsIT::sortCounts);
        ours.forEach(DebeziumOptionsIT::sortCounts);

        assertThat(DebeziumIT.summaries(ours)).containsExactlyElementsOf(DebeziumIT.summaries(theirs));
        assertThat(DebeziumIT.differences(theirs, ours, database.server().kind()))
                .isEmpty();
    }

    private static void change(Database database) {
        database.execute(
                "CREATE TABLE pair (n DECIMAL(5, 2), b VARBINARY(3), day DATE, v INT DEFAULT 1, PRIMARY KEY (n, b, day))",
                """
                BEGIN;
                INSERT INTO pair VALUES (0.1, x'FBFF', '2024-02-29', 5), (-2, '', '1969-01-01', 6);
                UPDATE pair SET n = 3 WHERE v = 5;
                INSERT INTO early SET price = -0.07, wide = 0.1, t = '00:00:00', t6 = '01:02:03.12', dt6 = '2200-01-01 00:00:00.5',
                    fixed = x'FF', content = x'FBFFFE00', place = POINT(1, 2);
                DELETE FROM pair WHERE v = 6;
                COMMIT""");
    }

    private static void alter(Database database) {
        database.execute(
                "ALTER TABLE pair ALTER v SET DEFAULT 2",
                "UPDATE pair SET v = 7",
                "TRUNCATE pair",
                "CREATE TABLE later " + COLUMNS,
                "INSERT INTO later () VALUES ()");
    }

    /** Debezium also encloses the transactions of which it reports no row. */
    private static List<JsonNode> withoutIdleRecords(List<JsonNode> all) {
        Set<String> withRows = all.stream()
                .map(record -> record.at("/value/payload"))
                .filter(value -> value.path("op").asText().matches("[cud]"))
                .map(value -> value.at("/transaction/id").asText())
                .collect(Collectors.toSet());
        return all.stream()
                .filter(record -> !isIn(HEARTBEATS, record))
                .filter(record -> !isIn(TRANSACTIONS, record)
                        || withRows.contains(record.at("/key/payload/id").asText()))
                .collect(Collectors.toList());
    }

    /** Debezium lists an END's tables in the order of their hashes. */
    private static void sortCounts(JsonNode record) {
        if (record.at("/value/payload/data_collections") instanceof ArrayNode counts) {
            List<JsonNode> sorted = counts.valueStream()
                    .sorted(Comparator.comparing(JsonNode::toString))
                    .toList();
            counts.removeAll().addAll(sorted);
        }
    }

    private static boolean isIn(String topic, JsonNode record) {
        return record.get("topic").asText().equals(topic);
    }
}
