package dev.tailrace.domain.table;

import org.jspecify.annotations.Nullable;

/** A table's name, as the server writes it to the log. */
public record TableName(String database, String table) {
    // Written out because a record's own equals and hashCode are linked at their first call, which slows the start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName name && table.equals(name.table) && database.equals(name.database);
    }

    @Override
    public int hashCode() {
        // With 31, the numbers in names such as shard_12.orders_345 would overlap, and most would collide.
        return 0x9E37_79B9 * database.hashCode() + table.hashCode();
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
