package dev.tailrace.schema.definition;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key that bears on a row: the primary key, or one for which the server may keep hidden columns.
 *
 * @param name empty if the server chose it
 * @param parts its columns, without its expressions
 * @param hash whether it is unique and was declared USING HASH
 * @param expressions how many of its parts are expressions, each of which MySQL keeps in a column
 */
public record Key(String name, List<Part> parts, boolean unique, boolean hash, int expressions) {
    public static final String PRIMARY = "PRIMARY";

    /** @param prefix how many characters of the column are indexed; 0 for all */
    public record Part(String column, int prefix) {
        // Written out for the start's sake, as TableName's are.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Part part && column.equals(part.column) && prefix == part.prefix;
        }

        @Override
        public int hashCode() {
            return Objects.hash(column, prefix);
        }
    }

    public Key {
        parts = List.copyOf(parts);
    }

    public static Key uniqueOn(String name, String column) {
        return new Key(name, List.of(new Part(column, 0)), true, false, 0);
    }

    public boolean isPrimary() {
        return name.equals(PRIMARY);
    }

    public Key withName(String newName) {
        return new Key(newName, parts, unique, hash, expressions);
    }

    public Key withParts(List<Part> newParts) {
        return new Key(name, newParts, unique, hash, expressions);
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key
                && name.equals(key.name)
                && parts.equals(key.parts)
                && unique == key.unique
                && hash == key.hash
                && expressions == key.expressions;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, parts);
    }
}
