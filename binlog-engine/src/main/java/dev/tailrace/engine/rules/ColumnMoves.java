package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one statement did to a table's columns, as far as that is known. */
record ColumnMoves(Table before, SchemaChange change) {
    /** Null if it is surely gone. */
    @Nullable
    String successorOf(String column) {
        if (!change.keptColumns().isEmpty()) {
            return change.keptColumns().entrySet().stream()
                    .filter(kept -> kept.getValue().equals(column))
                    .map(Map.Entry::getKey)
                    .findAny()
                    .orElse(null);
        }
        Table after = change.after();
        boolean noneIsNew =
                after != null && after.columns().stream().allMatch(each -> before.indexOf(each.name()) >= 0);
        return noneIsNew && !leaves(column) ? null : column;
    }

    boolean leaves(String column) {
        Table after = change.after();
        return after != null && after.column(column).isPresent();
    }

    /** No check has shown these to the user, as it does those that were there when the rule was written. */
    Set<String> newlyGeneratedFrom(Set<String> origins) {
        Table after = change.after();
        Set<String> generated = new HashSet<>(
                after == null ? Set.of() : GeneratedColumns.from(origins, after).keySet());
        if (!generated.isEmpty()) {
            TableDetails earlier = before.details();
            for (Column column : before.columns()) {
                String now = successorOf(column.name());
                if (now != null && GeneratedColumns.mayBeComputed(earlier.column(column.name()))) {
                    generated.remove(ColumnName.identity(now));
                }
            }
        }
        return generated;
    }
}
