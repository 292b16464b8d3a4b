package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.server.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A consumer of tables without keys: a delete removes exactly one equal row, and a copy replaces them all. */
final class Multisets {
    private final Map<String, List<Map<String, String>>> tables = new HashMap<>();
    private final Map<String, List<Map<String, String>>> copies = new HashMap<>();

    /** Changes before a table's first copy are of rows that the consumer lacks. */
    Multisets(List<JsonNode> events) {
        for (JsonNode event : events) {
            String name = event.get("table").asText();
            switch (event.get("type").asText()) {
                case "SNAPSHOT_START" -> copies.put(name, new ArrayList<>());
                case "SNAPSHOT" -> copies.get(name).add(Replay.values(event.get("after")));
                case "SNAPSHOT_END" -> tables.put(name, copies.remove(name));
                case "INSERT", "UPDATE", "DELETE" -> change(name, event);
                default -> {}
            }
        }
    }

    private void change(String name, JsonNode event) {
        assertThat(copies).as("copies under way at %s", event).doesNotContainKey(name);
        List<Map<String, String>> rows = tables.get(name);
        if (rows != null && !event.get("before").isNull()) {
            assertThat(rows.remove(Replay.values(event.get("before"))))
                    .as("has the row of %s", event)
                    .isTrue();
        }
        if (rows != null && !event.get("after").isNull()) {
            rows.add(Replay.values(event.get("after")));
        }
    }

    void assertEquals(Database database, String name) {
        assertThat(counts(tables.get(name))).as(name).isEqualTo(counts(database.rows("SELECT * FROM " + name)));
    }

    private static Map<Map<String, String>, Long> counts(List<Map<String, String>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }
}
