package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.client.Refusals;
import dev.tailrace.domain.position.FilePosition;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link FakeServer}'s answers to the queries that the product sends. Any other query fails the test. */
record Answers(FakeServer server) {
    private static final int NO_SUCH_TABLE = 1146;
    private static final Pattern TABLE = Pattern.compile("`shop`\\.`(.+?)`|TABLE_NAME = \\w* ?X?'(.+?)'");
    private static final Pattern VARIABLE = Pattern.compile("@@(?:GLOBAL\\.)?(\\w+)");
    private static final Pattern QUOTED = Pattern.compile("'(.*?)'");

    private record Rule(Pattern sql, BiFunction<Answers, String, List<Map<String, String>>> answer) {}

    /** The first whose pattern matches the start of a query answers it. */
    private static final List<Rule> RULES = List.of(
            empty("SET |USE |START TRANSACTION|ROLLBACK"),
            // It is no replica, has no triggers, and shows no other session.
            empty("SHOW (ALL SLAVES|SLAVE|REPLICA) STATUS|SELECT .*replication_applier_global_filters"),
            empty("SHOW TRIGGERS|XA RECOVER|SELECT .*PROCESSLIST"),
            rule("SHOW (MASTER|BINARY LOG) STATUS", (answers, sql) -> answers.endOfLog()),
            rule("SHOW BINARY LOGS", (answers, sql) -> answers.files()),
            rule("SHOW (GLOBAL )?VARIABLES", (answers, sql) -> named(sql, answers.server.variables)),
            rule("SHOW (GLOBAL )?STATUS", (answers, sql) -> named(sql, answers.status())),
            rule("SELECT @@", Answers::variables),
            rule("SELECT CURRENT_USER", (answers, sql) -> one("cdc@%")),
            rule("SELECT BINLOG_GTID_POS", Answers::gtidsAt),
            rule("SHOW DATABASES", (answers, sql) -> one("shop")),
            rule("SELECT SCHEMA_NAME, DEFAULT_CHARACTER_SET_NAME FROM", (answers, sql) -> one("shop", "utf8mb4")),
            rule("SHOW FULL TABLES FROM `shop`", (answers, sql) -> answers.tables()),
            rule(
                    "SHOW CREATE TABLE",
                    (answers, sql) -> one("", answers.tableIn(sql).create())),
            rule(
                    "SELECT MAX\\(TABLE_ROWS\\)",
                    (answers, sql) -> one(answers.tableIn(sql).rows().size())),
            rule("SELECT .*CREATE_TIME", Answers::alterTime),
            rule(
                    "SELECT 1 FROM \\S+ LIMIT",
                    (answers, sql) -> answers.tableIn(sql).rows().isEmpty() ? List.of() : one(1)));

    List<Map<String, String>> to(String sql) {
        return RULES.stream()
                .filter(rule -> rule.sql().matcher(sql).lookingAt())
                .findFirst()
                .orElseThrow(() -> unknown(sql))
                .answer()
                .apply(this, sql);
    }

    Recording.Table tableIn(String sql) {
        Matcher name = TABLE.matcher(sql);
        Recording.Table table =
                !name.find() ? null : server.tables().get(name.group(1) != null ? name.group(1) : text(name.group(2)));
        if (table == null) {
            throw Refusals.of(NO_SUCH_TABLE, "The table doesn't exist");
        }
        return table;
    }

    private List<Map<String, String>> endOfLog() {
        return one(server.endOfLog().file(), server.endOfLog().offset());
    }

    private List<Map<String, String>> files() {
        Map<String, Long> sizes = new TreeMap<>();
        server.events()
                .forEach(event -> sizes.put(event.end().file(), event.end().offset()));
        return sizes.entrySet().stream()
                .map(file -> row(file.getKey(), file.getValue()))
                .toList();
    }

    private List<Map<String, String>> tables() {
        return server.tables().keySet().stream()
                .map(name -> row(name, "BASE TABLE"))
                .toList();
    }

    private List<Map<String, String>> variables(String sql) {
        return one(VARIABLE.matcher(sql)
                .results()
                .map(name -> variable(name.group(1)))
                .toArray());
    }

    private String variable(String name) {
        return switch (name) {
            case "gtid_executed" -> server.committed().gtids();
            case "gtid_binlog_pos", "gtid_binlog_state" -> server.logged().gtids();
            case "gtid_purged" -> server.purged().toString();
            case "gtid_slave_pos", "gtid_owned" -> "";
            default ->
                server.variables.computeIfAbsent(name, any -> {
                    throw unknown("@@" + name);
                });
        };
    }

    /** What tells a logged transaction from a committed one. */
    private Map<String, String> status() {
        return Map.of(
                "Binlog_snapshot_file",
                server.committed().file(),
                "Binlog_snapshot_position",
                Long.toString(server.committed().offset()),
                "Threads_running",
                server.isCommitting() ? "2" : "1",
                "Ongoing_anonymous_transaction_count",
                server.isCommitting() ? "1" : "0");
    }

    private List<Map<String, String>> gtidsAt(String sql) {
        FilePosition position = new FilePosition(
                text(QUOTED.matcher(sql).results().findFirst().orElseThrow().group(1)),
                Long.parseLong(sql.replaceAll(".*, *(\\d+)\\)", "$1")));
        boolean exists = server.events().stream()
                .anyMatch(event -> event.start().equals(position) || event.end().equals(position));
        return one(exists ? server.recording.gtidsBefore(position) : null);
    }

    private List<Map<String, String>> alterTime(String sql) {
        Recording.Table table = tableIn(sql);
        return table.create().contains("InnoDB") ? one(table.altered(), variable("server_id")) : List.of();
    }

    /** Those of the values that the query names. */
    private static List<Map<String, String>> named(String sql, Map<String, String> values) {
        return QUOTED.matcher(sql)
                .results()
                .map(name -> name.group(1))
                .filter(values::containsKey)
                .map(name -> row(name, values.get(name)))
                .toList();
    }

    /** The product spells its string literals in hexadecimal. */
    private static String text(String hex) {
        return new String(HexFormat.of().parseHex(hex), UTF_8);
    }

    private static List<Map<String, String>> one(Object... values) {
        return List.of(row(values));
    }

    private static Map<String, String> row(Object... values) {
        Map<String, String> row = new LinkedHashMap<>();
        for (Object value : values) {
            row.put("column " + row.size(), Objects.toString(value, null));
        }
        return row;
    }

    private static Rule rule(String sql, BiFunction<Answers, String, List<Map<String, String>>> answer) {
        return new Rule(Pattern.compile(sql, Pattern.CASE_INSENSITIVE), answer);
    }

    private static Rule empty(String sql) {
        return rule(sql, (answers, any) -> List.of());
    }

    private static AssertionError unknown(String sql) {
        return new AssertionError("The fake server has no answer to " + sql + ". Add one to Answers.");
    }
}
