package dev.tailrace.domain.stream;

import dev.tailrace.domain.table.TableName;
import java.util.Set;

/**
 * The tables that a committed statement bears on.
 *
 * @param anyTable whether it may have changed tables that it does not name
 * @param databases those in which it may have changed every table
 * @param tables those whose rows or definition it may have changed
 * @param before of the tables that DDL names, those that may have existed before it
 * @param after those that may exist after it
 */
public record AffectedTables(
        boolean anyTable, Set<String> databases, Set<TableName> tables, Set<TableName> before, Set<TableName> after) {
    public boolean mayHaveChanged(TableName table) {
        return anyTable || tables.contains(table) || databases.contains(table.database());
    }
}
