package dev.tailrace.schema.statement;

import dev.tailrace.domain.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What a statement is about.
 *
 * @param table null for a database, or for something in it that is not a table
 */
public record Subject(String database, @Nullable String table) {
    public static Subject of(TableName name) {
        return new Subject(name.database(), name.table());
    }

    public @Nullable TableName tableName() {
        return table == null ? null : new TableName(database, table);
    }
}
