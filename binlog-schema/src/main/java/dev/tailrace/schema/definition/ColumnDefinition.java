package dev.tailrace.schema.definition;

import dev.tailrace.domain.table.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnDefinition column
                && name.equals(column.name)
                && type.equals(column.type)
                && nullable == column.nullable
                && role == column.role;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, nullable);
    }
}
