package dev.tailrace.engine.verify;

import java.util.Set;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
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
