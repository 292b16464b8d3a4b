package dev.tailrace.fake;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rows that a consumer would hold, by table and {@code id}. It does not follow DDL. */
final class Mirror {
    private final Map<String, Map<String, Map<String, String>>> tables = new HashMap<>();

    void apply(ChangeEvent change) {
        if (change instanceof RowChange row) {
            Map<String, Map<String, String>> rows = tables.computeIfAbsent(row.table(), any -> new HashMap<>());
            Map<String, String> values = new HashMap<>();
            if (row.before() != null) {
                values.putAll(Script.values(row.before()));
                values.putAll(Objects.requireNonNullElse(rows.remove(values.get("id")), Map.of()));
            }
            if (row.after() != null) {
                values.putAll(Script.values(row.after()));
                rows.put(values.get("id"), values);
            }
        }
    }

    List<Map<String, String>> rowsOf(String table) {
        return List.copyOf(tables.getOrDefault(table, Map.of()).values());
    }
}
