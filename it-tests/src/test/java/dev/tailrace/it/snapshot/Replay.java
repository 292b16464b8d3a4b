package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.server.Database;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A consumer that applies events as upserts and deletes, and copies as replacements, to tables whose key is {@code id}. */
final class Replay {
    private static final Pattern RENAME = Pattern.compile("RENAME TABLE (\\w+) TO (\\w+)");
    private static final Pattern COLUMN = Pattern.compile("ALTER TABLE \\w+ (ADD|DROP) COLUMN (\\w+).*");

    private final Map<String, Map<String, Map<String, String>>> tables = new HashMap<>();

    /** Of each table that is being copied, the rows that no event has written since its start. */
    private final Map<String, Set<String>> unwritten = new HashMap<>();

    /** Whether there are no repeats, so that every image must agree with what came before it. */
    private final boolean strict;

    private Replay(List<JsonNode> events, boolean strict) {
        this.strict = strict;
        events.forEach(this::apply);
    }

    static Replay of(List<JsonNode> events) {
        return new Replay(events, true);
    }

    static Replay withRepeats(List<JsonNode> events) {
        return new Replay(events, false);
    }

    static long snapshotRows(List<JsonNode> events) {
        return events.stream().filter(Replay::isSnapshot).count();
    }

    static boolean isSnapshot(JsonNode event) {
        return event.get("type").asText().equals("SNAPSHOT");
    }

    void assertEquals(Database database, String... names) {
        for (String name : names) {
            Map<String, Map<String, String>> replayed = new HashMap<>(table(name));
            for (Map<String, String> row : database.rows("SELECT * FROM " + name)) {
                assertThat(replayed.remove(row.get("id")))
                        .as("row %s of %s", row.get("id"), name)
                        .isEqualTo(row);
            }
            assertThat(replayed.keySet()).as("rows that %s does not have", name).isEmpty();
        }
    }

    private Map<String, Map<String, String>> table(String name) {
        return tables.computeIfAbsent(name, unused -> new HashMap<>());
    }

    private void apply(JsonNode event) {
        Map<String, Map<String, String>> table = table(event.get("table").asText());
        String name = event.get("table").asText();
        String type = event.get("type").asText();
        if (type.equals("SNAPSHOT_START")) {
            unwritten.put(name, new HashSet<>(table.keySet()));
            return;
        }
        if (type.equals("SNAPSHOT_END")) {
            table.keySet().removeAll(unwritten.getOrDefault(name, Set.of()));
            unwritten.remove(name);
            return;
        }
        if (event.has("statement")) {
            applyStatement(event, table);
            return;
        }
        Map<String, String> before = values(event.get("before"));
        Map<String, String> after = values(event.get("after"));
        Map<String, String> stated = isSnapshot(event) ? after : before;
        Map<String, String> row = Objects.requireNonNullElseGet(table.remove(stated.get("id")), HashMap::new);
        for (String column : strict ? stated.keySet() : Set.<String>of()) {
            if (row.containsKey(column)) {
                assertThat(stated.get(column))
                        .as("%s in the %s of row %s", column, event.get("type"), stated.get("id"))
                        .isEqualTo(row.get(column));
            }
        }
        if (!event.get("after").isNull()) {
            row.putAll(before);
            row.putAll(after);
            table.put(row.get("id"), row);
            unwritten.getOrDefault(name, new HashSet<>()).remove(row.get("id"));
        }
    }

    private void applyStatement(JsonNode event, Map<String, Map<String, String>> table) {
        String statement = event.get("statement").asText();
        Matcher rename = RENAME.matcher(statement);
        Matcher column = COLUMN.matcher(statement);
        if (event.get("type").asText().equals("TRUNCATE")) {
            table.clear();
        } else if (rename.matches() && event.get("table").asText().equals(rename.group(1))) {
            tables.put(rename.group(2), tables.remove(rename.group(1)));
        } else if (column.matches() && column.group(1).equals("ADD")) {
            table.values().forEach(row -> row.put(column.group(2), null));
        } else if (column.matches()) {
            table.values().forEach(row -> row.remove(column.group(2)));
        }
    }

    static Map<String, String> values(JsonNode image) {
        Map<String, String> values = new HashMap<>();
        image.properties()
                .forEach(field -> values.put(
                        field.getKey(),
                        field.getValue().isNull() ? null : field.getValue().asText()));
        return values;
    }
}
