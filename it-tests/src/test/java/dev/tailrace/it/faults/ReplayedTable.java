package dev.tailrace.it.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tailrace.it.product.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table built from events alone. Each change must find the row just as its before image shows it. */
final class ReplayedTable {
    private static final Pattern RENAME = Pattern.compile("RENAME COLUMN (\\w+) TO (\\w+)");

    private final Map<Integer, JsonNode> rows = new HashMap<>();
    private List<String> columns = List.of();

    void apply(JsonNode event) {
        switch (event.get("type").asText()) {
            case "TRUNCATE" -> rows.clear();
            case "DDL" -> reshape(event);
            default -> change(event.get("before"), event.get("after"));
        }
    }

    List<Map<String, @Nullable String>> rows() {
        return new TreeMap<>(rows).values().stream().map(ReplayedTable::asText).toList();
    }

    private void change(JsonNode before, JsonNode after) {
        if (!before.isNull()) {
            JsonNode known = rows.remove(before.get("id").asInt());
            if (!before.equals(known)) {
                throw new AssertionError("The changes so far left this row as " + known);
            }
        }
        if (!after.isNull()) {
            if (after.size() != columns.size() || !columns.stream().allMatch(after::has)) {
                throw new AssertionError("The last DDL gave the columns " + columns);
            }
            JsonNode known = rows.put(after.get("id").asInt(), after);
            if (known != null) {
                throw new AssertionError("The key is taken by " + known);
            }
        }
    }

    /** The workload adds only columns that default to NULL. */
    private void reshape(JsonNode event) {
        columns = event.at("/definition/columns").findValuesAsText("name");
        Matcher rename = RENAME.matcher(event.get("statement").asText());
        Map<String, String> oldNames = rename.find() ? Map.of(rename.group(2), rename.group(1)) : Map.of();
        rows.replaceAll((key, row) -> {
            ObjectNode reshaped = Run.JSON.createObjectNode();
            columns.forEach(column -> reshaped.set(column, row.get(oldNames.getOrDefault(column, column))));
            return reshaped;
        });
    }

    private static Map<String, @Nullable String> asText(JsonNode row) {
        Map<String, @Nullable String> values = new HashMap<>();
        row.properties()
                .forEach(field -> values.put(
                        field.getKey(),
                        field.getValue().isNull() ? null : field.getValue().asText()));
        return values;
    }
}
