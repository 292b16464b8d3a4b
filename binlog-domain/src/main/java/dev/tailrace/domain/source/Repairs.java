package dev.tailrace.domain.source;

import dev.tailrace.domain.row.KeyRow;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Map;

/** A request to select chosen rows again. As a filter it admits their tables, so that a whole copy can stand in for it. */
public record Repairs(Map<TableName, Rows> byTable) implements TableFilter {
    /**
     * Each key is the values of {@code keyColumns}, as a {@link KeyRow} takes them.
     *
     * @param keyColumns empty if the whole table is to be copied
     * @param extra the keys that the mirror should not hold
     * @param wrong those under which it holds no row, or a wrong one
     */
    public record Rows(List<String> keyColumns, List<List<String>> extra, List<List<String>> wrong) {
        public static final Rows ALL = new Rows(List.of(), List.of(), List.of());
    }

    @Override
    public boolean admits(TableName table) {
        return byTable.containsKey(table);
    }

    @Override
    public boolean admitsAnyIn(String database) {
        return byTable.keySet().stream().anyMatch(table -> table.database().equals(database));
    }
}
