package dev.tailrace.domain.change;

import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What DDL or a TRUNCATE did. It describes the table that has its event's name afterwards, or else the one that had it
 * before. The events of one statement are one step: after a swap, each of two tables has the other's old name.
 *
 * @param oldName null if the table is new, or the statement is not about a table
 * @param newName null if the table is gone, or the statement is not about a table
 * @param before the table under its old name, with the key that its rows have; null if there was none or it is not known
 * @param after the table under its new name; null if there is none or it is not known
 * @param keptColumns from the new name of each column that the table had before to its old name; empty if not known
 * @param rowEffects how rows may have changed without row events. Any doubt counts.
 * @param model the table that a new one was created LIKE
 */
public record SchemaChange(
        Kind kind,
        @Nullable TableName oldName,
        @Nullable TableName newName,
        @Nullable Table before,
        @Nullable Table after,
        Map<String, String> keptColumns,
        Set<RowEffect> rowEffects,
        @Nullable TableName model) {

    public enum Kind {
        /** With IF NOT EXISTS it may have done nothing, and then there is an old name. */
        CREATE_TABLE,
        /** CREATE OR REPLACE TABLE. */
        REPLACE_TABLE,
        /** Also CREATE INDEX and DROP INDEX. */
        ALTER_TABLE,
        /** The table has another name, and the same statement may have altered it. */
        RENAME_TABLE,
        TRUNCATE_TABLE,
        DROP_TABLE,
        CREATE_DATABASE,
        /** CREATE OR REPLACE DATABASE. */
        REPLACE_DATABASE,
        ALTER_DATABASE,
        DROP_DATABASE,
        /** It is about a view, a sequence, a trigger or a stored program, or about a name that was used only in passing. */
        OTHER
    }

    public SchemaChange {
        keptColumns = Map.copyOf(keptColumns);
        rowEffects = Set.copyOf(rowEffects);
    }

    public SchemaChange(
            Kind kind,
            @Nullable TableName oldName,
            @Nullable TableName newName,
            @Nullable Table before,
            @Nullable Table after,
            Map<String, String> keptColumns,
            Set<RowEffect> rowEffects) {
        this(kind, oldName, newName, before, after, keptColumns, rowEffects, null);
    }

    /** A change of which nothing is known but the table that it left. */
    public static SchemaChange unknown(@Nullable TableName name, @Nullable Table before, @Nullable Table after) {
        return new SchemaChange(
                name == null ? Kind.OTHER : Kind.ALTER_TABLE,
                name,
                name,
                before,
                after,
                Map.of(),
                Set.of(RowEffect.UNKNOWN));
    }

    /** Whether a copy that follows names and columns, and applies every row event, may still differ from the table. */
    public boolean changesRows() {
        return !rowEffects.isEmpty();
    }

    public SchemaChange with(RowEffect effect) {
        Set<RowEffect> effects = EnumSet.of(effect);
        effects.addAll(rowEffects);
        return new SchemaChange(kind, oldName, newName, before, after, keptColumns, effects, model);
    }

    public SchemaChange like(TableName original) {
        return new SchemaChange(kind, oldName, newName, before, after, keptColumns, rowEffects, original);
    }
}
