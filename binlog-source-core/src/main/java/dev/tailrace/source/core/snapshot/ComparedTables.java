package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;

/** Those of a sink's tables that are to be compared with its mirror. */
record ComparedTables(TableFilter ofSink, TableFilter chosen) implements TableFilter {
    @Override
    public boolean admits(TableName table) {
        return ofSink.admits(table) && chosen.admits(table);
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return ofSink.admitsAnyIn(database) && chosen.admitsAnyIn(database);
    }
}
