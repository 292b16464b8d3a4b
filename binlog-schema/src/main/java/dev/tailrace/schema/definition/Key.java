package dev.tailrace.schema.definition;

import java.util.List;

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
    public record Part(String column, int prefix) {}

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
}
