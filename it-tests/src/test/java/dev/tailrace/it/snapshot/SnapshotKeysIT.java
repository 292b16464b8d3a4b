package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;

/** A snapshot visits every row once, whichever value of whichever type a chunk ends on. */
class SnapshotKeysIT {
    /** The first chunk ends after so many rows. */
    private static final int FIRST_CHUNK = 250;

    private static final String AWKWARD_TEXT =
            "X'6109', '', X'09', 'a', X'6100', X'612009', 'a b', 'A', 'Aa', 'ab', 'á', 'ßa', 'sz', 'ss', 'ch', 'cz', 'h'";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    /**
     * @param values the first chunk ends on the first of these
     * @param key the primary key's parts, over {@code k} and a counter {@code n}
     */
    private record Case(String type, String values, String key) {
        Case(String type, String values) {
            this(type, values, "k, n");
        }
    }

    @OnServers({ServerKind.MARIADB, ServerKind.MARIADB_10_5, ServerKind.MARIADB_11_8, ServerKind.MYSQL_8_4})
    void aChunkMayEndOnAnyValue(Database database) {
        database.execute("SET sql_log_bin = 0, sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'");
        List<Case> cases = cases(database.server().kind());
        // Each value gets a turn at the end of the first chunk only if each has a table, which takes minutes.
        boolean everyTurn = Boolean.getBoolean("keys.everyTurn");
        Map<String, Case> tables = new LinkedHashMap<>();
        database.execute("CREATE TABLE numbers (n INT PRIMARY KEY) SELECT n FROM " + Items.numbers(FIRST_CHUNK + 1));
        for (Case each : cases) {
            List<String> values = List.of(each.values().split(", "));
            for (int turn = 0; turn < (everyTurn ? values.size() : 1); turn++) {
                String table = "t" + tables.size();
                tables.put(table, each);
                fill(database, table, each, values, turn);
            }
        }

        Map<String, List<Integer>> copied = idsByTable(database);

        SoftAssertions.assertSoftly(softly ->
                tables.forEach((table, each) -> softly.assertThat(summary(copied.getOrDefault(table, List.of())))
                        .as("%s: %s, key (%s)", table, each.type(), each.key())
                        .isEqualTo(summary(database.column("SELECT id FROM " + table).stream()
                                .map(Integer::valueOf)
                                .toList()))));
    }

    /** Two rows for each value, and more than a chunk for the one whose turn it is. */
    private static void fill(Database database, String table, Case each, List<String> values, int turn) {
        String rows = IntStream.range(0, values.size())
                .mapToObj(i -> "INSERT IGNORE INTO " + table + " SELECT " + values.get(i) + ", n, " + 1000 * i
                        + " + n FROM numbers" + (i == turn ? "" : " WHERE n < 2"))
                .collect(Collectors.joining(";"));
        database.execute(
                "CREATE TABLE " + table + " (k " + each.type() + " NOT NULL, n INT, id INT, PRIMARY KEY (" + each.key()
                        + "))",
                rows);
    }

    private static List<Case> cases(ServerKind kind) {
        String members = IntStream.range(0, 64).mapToObj(n -> "'m" + n + "'").collect(Collectors.joining(","));
        String bits = "9223372036854775807, 0, 1, 9007199254740992, 9007199254740993, 9223372036854775808,"
                + " 9223372036854775809, 18446744073709551614, 18446744073709551615";
        List<Case> cases = new ArrayList<>(List.of(
                new Case("SET(" + members + ")", bits),
                new Case("BIT(64)", bits),
                new Case("BIT(64)", bits, "k, n DESC"),
                new Case("BIGINT UNSIGNED", bits, "k DESC, n"),
                new Case("ENUM('z','2','1','','a')", "'no such label', 1, 2, 3, 4, 5"),
                new Case("FLOAT", "0.1, -3.4e38, -0.1, -0e0, 1e-45, 0.10000001, 16777217, 3.4e38"),
                new Case("FLOAT(7,3)", "-0.001, 0, 0.1, 0.101, 1234.567, 9999.999"),
                new Case("DOUBLE", "-1.7976931348623157e308, -0e0, 5e-324, 0.1, 0.10000000000000002, 1e23"),
                new Case(
                        "DECIMAL(65,30)",
                        "-1, 0, 0.000000000000000000000000000001, 1.000000000000000000000000000001, 1"),
                new Case("YEAR", "0, 1901, 1970, 2000, 2069, 2155"),
                new Case(
                        "TIME(6)",
                        "'-24:00:00.5', '-838:59:59', '-00:00:00.000001', '00:00:00', '100:00:00', '838:59:59'"),
                new Case("DATE", "'2020-00-00', '0000-01-01', '0000-00-00', '2020-02-00', '2020-02-31', '9999-12-31'"),
                new Case(
                        "DATETIME(6)",
                        "'0000-00-00', '0000-00-00 00:00:01', '2020-00-00 01:00:00', '2020-02-31', '9999-12-31 23:59:59.999999'"),
                new Case("TIMESTAMP(6)", "'0000-00-00', '1970-01-01 00:00:01', '2038-01-19 03:14:07.999999'"),
                new Case("VARBINARY(4)", "'', X'00', X'0000', X'20', X'61', X'6100', X'6120', X'FF'"),
                new Case("BLOB", "'', X'00', X'0000', X'610000FF', X'6120', X'FF'", "k(2), n")));
        List<String> collations = new ArrayList<>(List.of(
                "utf8mb4_general_ci", "utf8mb4_bin", "utf8mb4_czech_ci", "latin1_german2_ci", "latin2_czech_cs"));
        if (kind.isMariaDb()) {
            collations.add("utf8mb4_unicode_nopad_ci");
            collations.add(kind == ServerKind.MARIADB_10_5 ? "utf8mb4_thai_520_w2" : "utf8mb4_uca1400_as_cs");
            cases.add(new Case("INET6", "'::', '::1', '::ffff:1.2.3.4', '1::', '8000::', 'ffff::ffff'"));
        } else {
            collations.addAll(List.of("utf8mb4_0900_ai_ci", "utf8mb4_0900_as_cs"));
        }
        if (kind.isMariaDb() && kind != ServerKind.MARIADB_10_5) {
            cases.add(new Case(
                    "UUID",
                    "'00000000-0000-0000-0000-000000000000', 'ffffffff-0000-1000-8000-000000000001',"
                            + " '00000001-0000-1000-8000-ffffffffffff', '80000000-0000-4000-8000-000000000000',"
                            + " '10000000-0000-7000-8000-f00000000000', 'ffffffff-ffff-ffff-ffff-ffffffffffff'"));
        }
        for (String collation : collations) {
            cases.add(new Case("VARCHAR(9) COLLATE " + collation, AWKWARD_TEXT));
            cases.add(new Case("CHAR(9) COLLATE " + collation, AWKWARD_TEXT));
            cases.add(new Case("VARCHAR(9) COLLATE " + collation, AWKWARD_TEXT, "k DESC, n"));
            cases.add(new Case("TEXT COLLATE " + collation, "'ßa', " + AWKWARD_TEXT, "k(1), n"));
        }
        // Each of these characters has eighteen weights, so the strings differ only far beyond what a sort looks at.
        String longValues = IntStream.of(3, 1, 2)
                .mapToObj(n -> "CONCAT(REPEAT('ﷺ',700)," + n + ")")
                .collect(Collectors.joining(", "));
        cases.add(new Case("VARCHAR(701) COLLATE utf8mb4_unicode_520_ci", longValues));
        cases.add(new Case("VARCHAR(701) COLLATE utf8mb4_unicode_520_ci", longValues, "k, n DESC"));
        return cases;
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void aValueTooLargeForTheSortBufferIsNoObstacle(Database database) {
        database.execute(
                "CREATE TABLE prefixed (id INT, url TEXT, body JSON, PRIMARY KEY (url(100)))",
                "CREATE TABLE mixed (id INT, n INT, body JSON, PRIMARY KEY (n, id DESC))");
        for (String table : List.of("prefixed", "mixed")) {
            database.execute("INSERT INTO " + table
                    + " SELECT n, n, JSON_ARRAY(REPEAT('x', IF(n = 7, 2500000, 1))) FROM " + Items.numbers(300));
        }

        assertThatThrownBy(() -> database.execute(
                        "SET sort_buffer_size = 2097152", "SELECT * FROM mixed ORDER BY n, id LIMIT 250"))
                .hasStackTraceContaining("Out of sort memory");

        Map<String, List<Integer>> copied = idsByTable(database);

        List<Integer> all = IntStream.range(0, 300).boxed().toList();
        assertThat(copied.get("prefixed")).containsExactlyInAnyOrderElementsOf(all);
        assertThat(copied.get("mixed")).containsExactlyInAnyOrderElementsOf(all);
    }

    @OnServers(ServerKind.MARIADB)
    void aRangeThatIsTooWideIsReadAgainInSmallerOnes(Database database) {
        database.execute(
                "SET sql_log_bin = 0",
                "CREATE TABLE t (id INT, url TEXT, body LONGTEXT, PRIMARY KEY (url(9)))",
                "INSERT INTO t SELECT seq, seq, REPEAT('x', IF(seq BETWEEN 300 AND 330, 1000000, 1)) FROM seq_1_to_400");

        assertThat(idsByTable(database).get("t"))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 400).boxed().toList());
    }

    @OnServers(ServerKind.MARIADB)
    void keysWithAPeriodOrInAHashIndexAreCopiedWhole(Database database) {
        database.execute(
                "CREATE TABLE periods (id INT, room INT, s DATE, e DATE, PERIOD FOR p (s, e),"
                        + " PRIMARY KEY (room, p WITHOUT OVERLAPS))",
                "INSERT INTO periods SELECT seq, seq % 3, '2020-01-01' + INTERVAL seq DAY,"
                        + " '2020-01-02' + INTERVAL seq DAY FROM seq_1_to_400",
                "CREATE TABLE hashed (id INT, k CHAR(9) PRIMARY KEY) ENGINE = MEMORY",
                "CREATE TABLE versioned (id INT, k CHAR(9) PRIMARY KEY) WITH SYSTEM VERSIONING",
                "INSERT INTO hashed SELECT seq, seq FROM seq_1_to_400",
                "INSERT INTO versioned SELECT * FROM hashed",
                "UPDATE versioned SET id = 401 - id");

        assertThat(idsByTable(database))
                .hasSize(3)
                .allSatisfy((table, ids) -> assertThat(summary(ids))
                        .as(table)
                        .isEqualTo(summary(IntStream.rangeClosed(1, 400).boxed().toList())));
    }

    @OnServers(ServerKind.MARIADB)
    void aCopyThatWasStoredUnderAFaultyOrderStartsOver(Database database) {
        database.execute(
                "CREATE TABLE faulty (id INT, k VARCHAR(9), PRIMARY KEY (k(1))) COLLATE utf8mb4_bin",
                "CREATE TABLE sound (id INT, k VARCHAR(9), PRIMARY KEY (k)) COLLATE utf8mb4_bin",
                "INSERT INTO faulty VALUES (1, 'a'), (2, 'b')",
                "INSERT INTO sound SELECT * FROM faulty");
        idsByTable(database);
        for (String table : List.of("faulty", "sound")) {
            StoredCopy.put(
                    tailrace,
                    database,
                    table,
                    "1",
                    "1",
                    "false",
                    "k",
                    "[k, varchar(9), utf8mb4_bin]",
                    "_utf8mb4 X'61'");
        }

        assertThat(idsByTable(database)).isEqualTo(Map.of("faulty", List.of(1, 2), "sound", List.of(2)));
    }

    private Map<String, List<Integer>> idsByTable(Database database) {
        List<JsonNode> rows =
                tailrace.configure(database, Items.START).catchUp().rows();
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.get("table").asText(),
                        Collectors.mapping(row -> row.at("/after/id").asInt(), Collectors.toList())));
    }

    private static String summary(List<Integer> ids) {
        return ids.size() + " rows, hash " + ids.stream().sorted().toList().hashCode();
    }
}
