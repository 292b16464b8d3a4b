package dev.tailrace.domain.table;

import java.util.List;

/** Chooses the tables that a sink receives. */
public interface TableFilter {
    boolean admits(TableName table);

    /** Whether any table of the database could be admitted. Decides statements that name no table. */
    boolean admitsAnyIn(String database);

    /** What the user asked for, entry by entry, so that a check can name those that match nothing. */
    default List<WantedTables> wanted() {
        return List.of();
    }

    /** The setting in which the user names what it admits, for messages. */
    default String key() {
        return "include";
    }

    /** What the user asked to keep out, entry by entry. One that is mistyped lets a table through. */
    default List<WantedTables> excluded() {
        return List.of();
    }
}
