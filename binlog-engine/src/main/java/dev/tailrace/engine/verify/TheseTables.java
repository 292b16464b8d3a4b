package dev.tailrace.engine.verify;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.util.Set;

/** Tables by their exact names. */
record TheseTables(Set<TableName> names) implements TableFilter {
    @Override
    public boolean admits(TableName table) {
        return names.contains(table);
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return names.stream().anyMatch(table -> table.database().equals(database));
    }
}
