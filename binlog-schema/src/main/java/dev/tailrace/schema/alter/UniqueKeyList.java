package dev.tailrace.schema.alter;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.UniqueKey;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.Details;
import dev.tailrace.schema.definition.Key;
import dev.tailrace.schema.definition.TextTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's unique keys after an alteration, under the names that the server gives them. It names a key after its first
 * column, with a number if another index has that name. Indexes come and go unseen with foreign keys, so where one that
 * is not unique may be in the way, the name is unknown.
 */
final class UniqueKeyList {
    /** Names may be left behind by indexes that went unseen, and a table has at most 64. */
    private static final int MAX_INDEX_NAMES = 1000;

    private final NameRules names;
    private final ColumnList columns;
    private final List<UniqueKey> before;
    private final List<UniqueKey> keys = new ArrayList<>();
    private final List<String> indexNames;
    private boolean known;

    UniqueKeyList(Details details, Alteration alteration, ColumnList columns) {
        this.names = alteration.names();
        this.columns = columns;
        List<UniqueKey> old = details.uniqueKeys();
        known = old != null && alteration.all(Clause.ForgetUniqueKeys.class).isEmpty();
        before = old == null ? List.of() : old;
        indexNames = new ArrayList<>(details.indexNames());
        keepSurvivors(alteration);
        for (Clause.AddIndex index : alteration.all(Clause.AddIndex.class)) {
            indexNames.add(names.foldColumn(index.name()));
        }
        if (indexNames.size() > MAX_INDEX_NAMES) {
            known = false;
            indexNames.clear();
        }
        for (Clause clause : alteration.clauses()) {
            if (clause instanceof Clause.AddKey add && add.key().unique()) {
                add(add.key(), add.conditional());
            } else if (clause instanceof Clause.AddColumn add) {
                addKeysOf(add.column(), add.conditional());
            } else if (clause instanceof Clause.ChangeColumn change) {
                addKeysOf(change.column(), change.conditional());
            }
        }
    }

    /** Null if they are unknown. */
    @Nullable
    List<UniqueKey> keys() {
        return known ? keys : null;
    }

    List<String> indexNames() {
        return indexNames;
    }

    private void keepSurvivors(Alteration alteration) {
        Map<String, String> renamed = new HashMap<>();
        Set<String> dropped = new HashSet<>();
        for (Clause clause : alteration.clauses()) {
            if (clause instanceof Clause.DropKey drop) {
                dropped.add(names.foldColumn(drop.name()));
                if (!isUnique(drop.name())) {
                    indexNames.remove(names.foldColumn(drop.name()));
                }
            } else if (clause instanceof Clause.RenameKey rename) {
                renamed.put(names.foldColumn(rename.name()), rename.newName());
                if (!isUnique(rename.name())) {
                    indexNames.add(names.foldColumn(rename.newName()));
                }
            }
        }
        for (UniqueKey key : before) {
            String name = names.foldColumn(key.name());
            List<Key.Part> parts = new ArrayList<>();
            for (int i = 0; i < key.columns().size(); i++) {
                String column = columns.successorOf(key.columns().get(i));
                if (column != null) {
                    parts.add(new Key.Part(column, key.prefixes().get(i)));
                }
            }
            if (!dropped.contains(name) && parts.size() + key.expressions() > 0) {
                keep(renamed.getOrDefault(name, key.name()), parts, key.expressions());
            }
        }
    }

    /** Whether a name that the statement drops or renames is a unique key's. If it may be, all are unknown. */
    private boolean isUnique(String name) {
        boolean found = has(before, name);
        known &= found || !has(before, "");
        return found;
    }

    /** Servers differ on a column that asks for several keys. */
    private void addKeysOf(ColumnSpec column, boolean conditional) {
        for (Key key : column.keys()) {
            known &= !conditional && column.keys().size() == 1;
            add(key, false);
        }
    }

    private void add(Key key, boolean conditional) {
        if (conditional && (key.name().isEmpty() || mayNameIndex(key.name()) || has(before, ""))) {
            known = false;
        } else if (!conditional || !(has(before, key.name()) || has(keys, key.name()))) {
            keep(key.name().isEmpty() ? chooseName(key) : key.name(), key.parts(), key.expressions());
        }
    }

    private String chooseName(Key key) {
        ColumnDefinition first =
                key.expressions() > 0 ? null : columns.find(key.parts().get(0).column());
        if (first == null || mayNameIndex(first.name()) || has(keys, "")) {
            return "";
        }
        String name = first.name();
        for (int number = 2; has(keys, name) || names.sameColumn(name, Key.PRIMARY); number++) {
            name = first.name() + "_" + number;
        }
        return name;
    }

    private boolean mayNameIndex(String name) {
        String wanted = withoutNumber(names.foldColumn(name));
        return indexNames.stream().anyMatch(index -> withoutNumber(index).equals(wanted));
    }

    private static String withoutNumber(String name) {
        return name.replaceFirst("(_[0-9]+)+$", "");
    }

    private void keep(String name, List<Key.Part> parts, int expressions) {
        List<String> spelled = new ArrayList<>();
        List<Integer> prefixes = new ArrayList<>();
        for (Key.Part part : parts) {
            ColumnDefinition column = columns.find(part.column());
            known &= column != null; // A period WITHOUT OVERLAPS is no column.
            if (column != null && column.role() == ColumnDefinition.Role.DATA) {
                spelled.add(column.name());
                prefixes.add(isPrefix(part.prefix(), column.type()) ? part.prefix() : 0);
            }
        }
        keys.add(new UniqueKey(name, spelled, prefixes, expressions));
    }

    private static boolean isPrefix(int length, DataType type) {
        return switch (type.name()) {
            case CHAR, VARCHAR, BINARY, VARBINARY -> length < type.length();
            default -> TextTypes.isLargeObject(type.name());
        };
    }

    private boolean has(List<UniqueKey> some, String name) {
        for (UniqueKey key : some) {
            if (names.sameColumn(key.name(), name)) {
                return true;
            }
        }
        return false;
    }
}
