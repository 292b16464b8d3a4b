package dev.tailrace.engine.rules;

import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.Table;
import dev.tailrace.engine.condition.Condition;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The server computes some columns from others, before any rule applies. */
final class GeneratedColumns {
    private GeneratedColumns() {}

    /** For each column that is computed from one of these, at any remove, which one. Names are identities. */
    static Map<String, String> from(Set<String> origins, Table table) {
        Map<String, String> generated = new TreeMap<>();
        // A column can read only those that are generated before it.
        for (ColumnDetails column : table.details().columns()) {
            String expression = mayBeComputed(column) ? column.text() : null;
            String name = ColumnName.identity(column.name());
            if (expression != null && !origins.contains(name)) {
                Condition.namesIn(expression).stream()
                        .map(ColumnName::identity)
                        .map(read -> origins.contains(read) ? read : generated.get(read))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(origin -> generated.put(name, origin));
            }
        }
        return generated;
    }

    static boolean mayBeComputed(ColumnDetails column) {
        ColumnDetails.ValueSource source = column.source();
        return source.isGenerated()
                || source == ColumnDetails.ValueSource.EXPRESSION
                || source == ColumnDetails.ValueSource.UNKNOWN;
    }
}
