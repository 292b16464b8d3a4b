package dev.tailrace.schema.alter;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.RelativeKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's foreign keys after an alteration, under the names that the server gives them. */
final class ForeignKeyList {
    private ForeignKeyList() {}

    /** Null if they are unknown. */
    static @Nullable List<ForeignKey> alter(Details details, Alteration alteration, ColumnList columns) {
        List<ForeignKey> before = details.foreignKeys();
        if (before == null || !alteration.all(Clause.ForgetForeignKeys.class).isEmpty()) {
            return null;
        }
        List<ForeignKey> kept = new ArrayList<>(before);
        for (Clause.DropForeignKey drop : alteration.all(Clause.DropForeignKey.class)) {
            boolean found = kept.removeIf(
                    key -> alteration.names().sameColumn(RelativeKeys.fullName(key, drop.table()), drop.name()));
            if (!found && kept.stream().anyMatch(key -> key.name().isEmpty())) {
                return null;
            }
        }
        List<ForeignKey> keys = new ArrayList<>();
        for (ForeignKey key : kept) {
            addOn(key, columns::successorOf, keys);
        }
        List<Clause.AddForeignKey> added = alteration.all(Clause.AddForeignKey.class);
        // Whether the numbers that the statement frees or takes count depends on the server and the algorithm.
        boolean numbersKnown = kept.size() == before.size();
        for (Clause.AddForeignKey add : added) {
            numbersKnown &= !RelativeKeys.isGenerated(add.key())
                    && (add.numbered() || !add.key().name().isEmpty());
        }
        for (Clause.AddForeignKey add : added) {
            ForeignKey key = add.numbered() && numbersKnown ? add.key().named(RelativeKeys.nextName(keys)) : add.key();
            if (add.conditional() || !addOn(key, name -> columns.has(name) ? columns.spelling(name) : null, keys)) {
                return null;
            }
        }
        return keys;
    }

    /** Adds the key under its columns' present names, unless one of them is gone. */
    private static boolean addOn(ForeignKey key, Function<String, @Nullable String> present, List<ForeignKey> keys) {
        List<String> columns = new ArrayList<>();
        for (String column : key.columns()) {
            String name = present.apply(column);
            if (name == null) {
                return false;
            }
            columns.add(name);
        }
        return keys.add(
                new ForeignKey(key.name(), columns, key.parent(), key.parentColumns(), key.onDelete(), key.onUpdate()));
    }
}
