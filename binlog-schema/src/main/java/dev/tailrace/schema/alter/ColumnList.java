package dev.tailrace.schema.alter;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.schema.definition.ColumnDefinition;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.TextTypes;
import dev.tailrace.schema.sql.NotUnderstoodException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns after an alteration, worked out in the server's two passes. First each old column is dropped,
 * changed or kept, under the name it had before the statement. Then new and moved columns find their places, in the
 * order written and under the new names.
 */
final class ColumnList {
    private final NameRules names;
    private final String charset;
    private final @Nullable String convertedTo;
    private final List<Slot> slots = new ArrayList<>();
    private final Map<String, Slot> byOldName = new HashMap<>();
    private final Map<String, Slot> added = new HashMap<>();
    private final Set<String> oldNames = new HashSet<>();
    private final Set<String> spelledSoFar = new HashSet<>();
    private final List<Clause.AddKey> declaredKeys = new ArrayList<>();

    private static final class Slot {
        final @Nullable ColumnDefinition old;
        ColumnDefinition column;

        @Nullable
        ColumnSpec spec;

        Slot(ColumnDefinition column, @Nullable ColumnDefinition old, @Nullable ColumnSpec spec) {
            this.column = column;
            this.old = old;
            this.spec = spec;
        }
    }

    ColumnList(DeclaredTable table, Alteration alteration, String charset, @Nullable String convertedTo) {
        this.names = alteration.names();
        this.charset = charset;
        this.convertedTo = convertedTo;
        for (ColumnDefinition column : table.columns()) {
            Slot slot = new Slot(convert(column), column, null);
            slots.add(slot);
            byOldName.put(fold(column.name()), slot);
            oldNames.add(fold(column.name()));
        }
        for (Clause.DropColumn drop : alteration.all(Clause.DropColumn.class)) {
            slots.remove(old(drop.name(), drop.conditional()));
            byOldName.remove(fold(drop.name()));
        }
        for (Clause clause : alteration.clauses()) {
            redefine(clause);
        }
        for (Clause clause : alteration.clauses()) {
            place(clause);
        }
        Slot rowId = table.hasGeneratedKey() ? byOldName.get(fold(DeclaredTable.ROW_ID)) : null;
        if (rowId != null) {
            slots.remove(rowId);
            slots.add(0, rowId);
        }
        requireDistinctNames();
    }

    List<ColumnDefinition> definitions() {
        List<ColumnDefinition> columns = new ArrayList<>(slots.size());
        for (Slot slot : slots) {
            columns.add(slot.column);
        }
        return columns;
    }

    List<ColumnOrigin> origins() {
        List<ColumnOrigin> origins = new ArrayList<>(slots.size());
        for (Slot slot : slots) {
            origins.add(new ColumnOrigin(slot.column, slot.old, slot.spec));
        }
        return origins;
    }

    /** The column of this name, if there is one. */
    @Nullable
    ColumnDefinition find(String name) {
        for (Slot slot : slots) {
            if (names.sameColumn(slot.column.name(), name)) {
                return slot.column;
            }
        }
        return null;
    }

    /** The keys that came with the columns, as in {@code id INT PRIMARY KEY}. */
    List<Clause.AddKey> declaredKeys() {
        return declaredKeys;
    }

    /**
     * What a key's column is now called, or null if it is gone. The key falls on the first that is either the old
     * column or a new one of its old name.
     */
    @Nullable
    String successorOf(String oldName) {
        Slot old = byOldName.get(fold(oldName));
        Slot namesake = added.get(fold(oldName));
        for (Slot slot : slots) {
            if (slot.equals(old) || slot.equals(namesake)) {
                return slot.column.name();
            }
        }
        return null;
    }

    boolean has(String name) {
        return find(name) != null;
    }

    String spelling(String name) {
        return slots.get(indexOf(name)).column.name();
    }

    void forbidNull(String name) {
        Slot slot = slots.get(indexOf(name));
        slot.column = new ColumnDefinition(slot.column.name(), slot.column.type(), false, slot.column.role());
    }

    private ColumnDefinition convert(ColumnDefinition column) {
        if (convertedTo == null) {
            return column;
        }
        DataType type = TextTypes.convert(column.type(), convertedTo);
        return new ColumnDefinition(column.name(), type, column.nullable(), column.role());
    }

    private void redefine(Clause clause) {
        if (clause instanceof Clause.RenameColumn rename) {
            Slot slot = old(rename.name(), rename.conditional());
            if (slot != null) {
                ColumnDefinition column = slot.column;
                slot.column = new ColumnDefinition(rename.newName(), column.type(), column.nullable(), column.role());
            }
        } else if (clause instanceof Clause.ChangeColumn change) {
            Slot slot = byOldName.get(fold(change.name()));
            if (slot != null) {
                if (convertedTo != null && change.column().sizeDependsOnOldColumn()) {
                    throw new NotUnderstoodException("it both changes a TEXT column and converts it");
                }
                slot.column = define(change.column());
                slot.spec = change.column();
            }
        }
    }

    /**
     * IF NOT EXISTS looks at the table before the statement and at the clauses before its own: even at a column that
     * the statement drops, and at a change that IF EXISTS cancels.
     */
    private void place(Clause clause) {
        if (clause instanceof Clause.AddColumn add) {
            String name = add.column().name();
            boolean taken = !spelledSoFar.add(fold(name)) || oldNames.contains(fold(name));
            if (!add.conditional() || !taken) {
                Slot slot = new Slot(define(add.column()), null, add.column());
                added.put(fold(name), slot);
                insert(slot, add.column().after());
            }
            // Its keys have a condition of their own, and are added even if the column is not.
            declareKeys(add.column(), add.conditional());
        } else if (clause instanceof Clause.ChangeColumn change) {
            spelledSoFar.add(fold(change.column().name()));
            if (replacesAdded(change)) {
                String name = fold(change.column().name());
                Slot slot = new Slot(define(change.column()), null, change.column());
                slots.remove(added.put(name, slot));
                insert(slot, change.column().after());
                declareKeys(change.column(), change.conditional());
                return;
            }
            Slot slot = old(change.name(), change.conditional());
            // Even where IF EXISTS cancels the change, its keys fall on a column that has the new name.
            if (slot != null || oldNames.contains(fold(change.column().name()))) {
                declareKeys(change.column(), change.conditional());
            }
            if (slot != null && change.column().after() != null) {
                slots.remove(slot);
                insert(slot, change.column().after());
            }
        }
    }

    /** On MariaDB, a change that finds no old column takes the place of a column just added under its new name. */
    private boolean replacesAdded(Clause.ChangeColumn change) {
        return !byOldName.containsKey(fold(change.name()))
                && (!change.conditional() || oldNames.contains(fold(change.name())))
                && added.containsKey(fold(change.column().name()));
    }

    private void declareKeys(ColumnSpec spec, boolean conditional) {
        spec.keys().forEach(key -> declaredKeys.add(new Clause.AddKey(key, conditional)));
    }

    private ColumnDefinition define(ColumnSpec spec) {
        if (convertedTo != null
                && !convertedTo.equals(charset)
                && TextTypes.hasCharset(spec.type().name())) {
            throw new NotUnderstoodException(
                    "it defines a column while converting to one charset and defaulting to another");
        }

        return spec.define(charset, convertedTo);
    }

    private void insert(Slot slot, @Nullable String after) {
        slots.add(after == null ? slots.size() : after.isEmpty() ? 0 : indexOf(after) + 1, slot);
    }

    private @Nullable Slot old(String name, boolean mayBeMissing) {
        Slot slot = byOldName.get(fold(name));
        if (slot == null && !mayBeMissing) {
            throw noSuchColumn(name);
        }
        return slot;
    }

    private int indexOf(String name) {
        for (int i = 0; i < slots.size(); i++) {
            if (names.sameColumn(slots.get(i).column.name(), name)) {
                return i;
            }
        }
        throw noSuchColumn(name);
    }

    private void requireDistinctNames() {
        Set<String> seen = new HashSet<>();
        for (Slot slot : slots) {
            if (!seen.add(fold(slot.column.name()))) {
                throw new ContradictionException("already had a column " + slot.column.name());
            }
        }
    }

    private static NotUnderstoodException noSuchColumn(String name) {
        return new ContradictionException("had no column " + name);
    }

    private String fold(String name) {
        return names.foldColumn(name);
    }
}
