package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.DataType;

/** A column that holds a place in a logged row. */
public record ColumnDefinition(String name, DataType type, boolean nullable, Role role) {
    public enum Role {
        /** Sinks see it: ordinary, invisible and generated columns, and a generated primary key. */
        DATA,
        /** The server keeps it for an index. Sinks do not see it. */
        INTERNAL,
        /** When a version of a system-versioned row began. */
        ROW_START,
        /** When it ended. */
        ROW_END
    }
}
