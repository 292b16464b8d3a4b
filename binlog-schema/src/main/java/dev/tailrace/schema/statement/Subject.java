package dev.tailrace.schema.statement;

import dev.tailrace.domain.table.TableName;
import java.util.Objects;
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

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subject subject
                && database.equals(subject.database)
                && Objects.equals(table, subject.table);
    }

    @Override
    public int hashCode() {
        return 31 * database.hashCode() + Objects.hashCode(table);
    }
}
