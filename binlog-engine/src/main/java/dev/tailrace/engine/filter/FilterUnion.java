package dev.tailrace.engine.filter;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import java.util.List;
import java.util.stream.Stream;

/** The tables that either of two filters admits. */
public record FilterUnion(TableFilter first, TableFilter second) implements TableFilter {
    @Override
    public boolean admits(TableName table) {
        return first.admits(table) || second.admits(table);
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return first.admitsAnyIn(database) || second.admitsAnyIn(database);
    }

    @Override
    public List<WantedTables> wanted() {
        return Stream.concat(first.wanted().stream(), second.wanted().stream()).toList();
    }

    @Override
    public List<WantedTables> excluded() {
        return Stream.concat(first.excluded().stream(), second.excluded().stream())
                .toList();
    }
}
