package dev.tailrace.it.values;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs statements, learns from the server's SELECT which rows each one changed, and holds events to that. */
final class Ledger {
    private static final int SHOWN = 150;

    private record Change(String table, Oracle oracle, boolean whole, ObjectNode before, ObjectNode after) {
        String type() {
            return before == null ? "INSERT" : after == null ? "DELETE" : "UPDATE";
        }
    }

    private final Database database;
    private final Map<String, Oracle> oracles = new HashMap<>();
    private final Map<String, SortedMap<Long, ObjectNode>> contents = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();
    private boolean wholeImages = true;

    Ledger(Database database) {
        this.database = database;
        database.execute("SET sql_mode = 'ALLOW_INVALID_DATES'", "SET time_zone = '+05:45'");
    }

    /** Every table has the key {@code id} before the given columns. */
    void create(String table, String columns, String options) {
        database.execute("CREATE TABLE " + table + " (id INT AUTO_INCREMENT PRIMARY KEY, " + columns + ") " + options);
    }

    void rowImage(String image) {
        database.execute("SET binlog_row_image = " + image);
        wholeImages = image.startsWith("FULL");
    }

    /** Each statement must change its rows in the order of their ids, and visibly. */
    void change(String table, String... statements) {
        Oracle oracle = oracles.computeIfAbsent(table, name -> new Oracle(database, name));
        for (String statement : statements) {
            database.execute(statement);
            SortedMap<Long, ObjectNode> after = oracle.rowsById();
            SortedMap<Long, ObjectNode> before = contents.getOrDefault(table, new TreeMap<>());
            contents.put(table, after);
            Set<Long> ids = new TreeSet<>(before.keySet());
            ids.addAll(after.keySet());
            ids.removeIf(id -> Objects.equals(before.get(id), after.get(id)));
            assertThat(ids)
                    .as("the rows changed by %s", abbreviate(statement, 0))
                    .isNotEmpty();
            ids.forEach(id -> changes.add(new Change(table, oracle, wholeImages, before.get(id), after.get(id))));
        }
    }

    /** Writes once on the server's default row metadata, and once more with FULL where it has that. */
    void withEachMetadata(Consumer<String> writeUnderPrefix) {
        writeUnderPrefix.accept("plain_");
        if (database.server().kind() != ServerKind.MYSQL_5_7) {
            withFullMetadata(() -> writeUnderPrefix.accept("full_"));
        }
    }

    void withFullMetadata(Runnable write) {
        String usual = database.value("SELECT @@global.binlog_row_metadata");
        database.execute("SET GLOBAL binlog_row_metadata = FULL");
        try {
            write.run();
        } finally {
            database.execute("SET GLOBAL binlog_row_metadata = " + usual);
        }
    }

    void assertMatches(List<JsonNode> events) {
        assertThat(events.stream()
                        .map(event -> event.get("type").asText() + " "
                                + event.get("table").asText()))
                .isNotEmpty()
                .containsExactlyElementsOf(changes.stream()
                        .map(change -> change.type() + " " + change.table())
                        .toList());
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < events.size(); i++) {
            Change change = changes.get(i);
            compare(change, change.before(), events.get(i).get("before"), Set.of("id"), faults);
            compare(change, change.after(), events.get(i).get("after"), changedColumns(change), faults);
        }
        assertThat(faults).as("values that differ from the server's").isEmpty();
    }

    /** Has the sink copy every table, and holds the rows to what the server's SELECT gave last. */
    void assertSnapshotMatches(Tailrace tailrace) {
        tailrace.start("snapshot", "-c", tailrace.configFile().toString(), "out")
                .awaitSuccess();
        changes.clear();
        new TreeMap<>(contents)
                .forEach((table, rows) -> rows.values()
                        .forEach(row -> changes.add(new Change(table, oracles.get(table), true, null, row))));
        List<JsonNode> rows = new ArrayList<>(tailrace.catchUp().rows());
        rows.sort(Comparator.comparing(row -> row.get("table").asText()));
        for (JsonNode row : rows) {
            assertThat(((ObjectNode) row)
                            .replace("type", TextNode.valueOf("INSERT"))
                            .asText())
                    .isEqualTo("SNAPSHOT");
        }
        assertMatches(rows);
    }

    /** A partial image may lack any column but those {@code needed}. */
    private void compare(
            Change change, ObjectNode selected, JsonNode printed, Set<String> needed, List<String> faults) {
        if (selected == null) {
            assertThat(printed.isNull()).isTrue();
            return;
        }
        ObjectNode row = change.oracle().readBack(printed);
        // MariaDB 11.8 logs generated columns only with an insert.
        boolean lacksGenerated =
                change.before() != null && database.server().kind().isAtLeast(ServerKind.MARIADB_11_8);
        List<String> expected = names(selected)
                .filter(name -> !(lacksGenerated && change.oracle().isGenerated(name)))
                .filter(name -> change.whole() || needed.contains(name) || row.has(name))
                .toList();
        String place = change.type() + " of " + change.table() + " row " + selected.get("id");
        assertThat(names(row)).as("the columns in the %s", place).containsExactlyElementsOf(expected);
        for (String name : expected) {
            if (!row.get(name).equals(selected.get(name))) {
                String ours = row.get(name).toString();
                String theirs = selected.get(name).toString();
                int from = Math.max(0, Arrays.mismatch(ours.toCharArray(), theirs.toCharArray()) - SHOWN / 3);
                faults.add("\n" + place + ", " + name + ": " + abbreviate(ours, from) + " but SELECT gives "
                        + abbreviate(theirs, from));
            }
        }
    }

    private static Set<String> changedColumns(Change change) {
        if (change.before() == null || change.after() == null) {
            return Set.of("id");
        }
        return names(change.after())
                .filter(name -> !change.after().get(name).equals(change.before().get(name)))
                .collect(Collectors.toSet());
    }

    private static Stream<String> names(JsonNode row) {
        return row.propertyStream().map(Map.Entry::getKey);
    }

    private static String abbreviate(String text, int from) {
        return text.substring(from, Math.min(text.length(), from + SHOWN));
    }
}
