package dev.tailrace.domain.table;

/** Chooses the tables that a sink receives. */
public interface TableFilter {
    boolean admits(TableName table);

    /** Whether any table of the database could be admitted. Decides statements that name no table. */
    boolean admitsAnyIn(String database);
}
