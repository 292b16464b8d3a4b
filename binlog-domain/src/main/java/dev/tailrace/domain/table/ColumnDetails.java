package dev.tailrace.domain.table;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column's definition says besides its type.
 *
 * @param text the constant or the expression; empty if the source has neither, and null if it is not known. A constant
 *     is the value itself, without quotes: a BIT in decimal digits, a TIMESTAMP in UTC. An expression is SQL.
 * @param collation empty if the type has none, and null if it is not known
 */
public record ColumnDetails(
        String name,
        ValueSource source,
        @Nullable String text,
        @Nullable String collation) {
    /** Where the column's value comes from when an INSERT gives none. */
    public enum ValueSource {
        UNKNOWN,
        /** It has no default, or NULL. */
        NONE,
        CONSTANT,
        CURRENT_TIMESTAMP,
        /** Any other default. */
        EXPRESSION,
        AUTO_INCREMENT,
        /** It is generated when it is read. */
        VIRTUAL,
        /** It is generated when the row is written. */
        STORED;

        public boolean isGenerated() {
            return this == VIRTUAL || this == STORED;
        }
    }

    public static ColumnDetails unknown(String name) {
        return new ColumnDetails(name, ValueSource.UNKNOWN, null, null);
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnDetails column
                && name.equals(column.name)
                && source == column.source
                && Objects.equals(text, column.text)
                && Objects.equals(collation, column.collation);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, source, text, collation);
    }
}
