package dev.tailrace.schema.alter;

import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Key;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's keys after an alteration. A key whose name the server chose is not followed to its DROP: it stays until
 * its columns go, and merely allows for a hidden column that rows no longer have.
 */
final class KeyList {
    private KeyList() {}

    /** Also makes the columns of the primary key and of a period NOT NULL. */
    static List<Key> alter(DeclaredTable table, Alteration alteration, ColumnList columns) {
        List<Key> keys = new ArrayList<>();
        for (Key key : table.keys()) {
            Key kept = survivor(key, alteration, columns);
            if (kept != null) {
                keys.add(kept);
            }
        }
        List<Clause.AddKey> added = new ArrayList<>(columns.declaredKeys());
        added.addAll(alteration.all(Clause.AddKey.class));
        for (Clause.AddKey add : added) {
            String name = add.key().name();
            // IF NOT EXISTS sees even a key that the statement drops.
            boolean existed = hasKeyNamed(table.keys(), name, alteration);
            if (!add.conditional()
                    || !(existed || hasKeyNamed(keys, name, alteration) || lacksColumn(add.key(), columns))) {
                add(keys, add.key(), alteration, columns);
            }
        }
        for (Key key : keys) {
            for (Key.Part part : key.isPrimary() ? key.parts() : List.<Key.Part>of()) {
                columns.forbidNull(part.column());
            }
        }
        for (Clause.AddPeriod period : alteration.all(Clause.AddPeriod.class)) {
            columns.forbidNull(period.start());
            columns.forbidNull(period.end());
        }
        return keys;
    }

    /** The server would have refused such a key, so it passed over it for a name that it had chosen itself. */
    private static boolean lacksColumn(Key key, ColumnList columns) {
        return !key.isPrimary() && key.parts().stream().anyMatch(part -> !columns.has(part.column()));
    }

    private static @Nullable Key survivor(Key key, Alteration alteration, ColumnList columns) {
        if (isDropped(key, alteration)) {
            return null;
        }
        List<Key.Part> parts = new ArrayList<>();
        for (Key.Part part : key.parts()) {
            String column = columns.successorOf(part.column());
            if (column != null) {
                parts.add(new Key.Part(column, part.prefix()));
            }
        }
        if (parts.isEmpty() && key.expressions() == 0) {
            return null;
        }
        for (Clause.RenameKey rename : alteration.all(Clause.RenameKey.class)) {
            if (isNamed(key, rename.name(), alteration)) {
                return key.withParts(parts).withName(rename.newName());
            }
        }
        return key.withParts(parts);
    }

    private static void add(List<Key> keys, Key key, Alteration alteration, ColumnList columns) {
        if (key.isPrimary() && hasKeyNamed(keys, Key.PRIMARY, alteration)) {
            throw new ContradictionException("already had a primary key");
        }
        List<Key.Part> parts = new ArrayList<>();
        for (Key.Part part : key.parts()) {
            for (String column : columnsOf(part.column(), alteration)) {
                parts.add(new Key.Part(columns.spelling(column), part.prefix()));
            }
        }
        keys.add(key.withParts(parts));
    }

    /** A period WITHOUT OVERLAPS stands for its two columns, the end first. */
    private static List<String> columnsOf(String part, Alteration alteration) {
        for (Clause.AddPeriod period : alteration.all(Clause.AddPeriod.class)) {
            if (alteration.names().sameColumn(period.name(), part)) {
                return List.of(period.end(), period.start());
            }
        }
        return List.of(part);
    }

    private static boolean isDropped(Key key, Alteration alteration) {
        return alteration.all(Clause.DropKey.class).stream().anyMatch(drop -> isNamed(key, drop.name(), alteration));
    }

    private static boolean hasKeyNamed(List<Key> keys, String name, Alteration alteration) {
        for (Key key : keys) {
            if (isNamed(key, name, alteration)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNamed(Key key, String name, Alteration alteration) {
        return !name.isEmpty() && alteration.names().sameColumn(key.name(), name);
    }
}
