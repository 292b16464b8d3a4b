package dev.tailrace.schema.state;

import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.schema.definition.Labels;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table or view that exists, or may exist.
 *
 * @param unknownReason why there is no definition, as a clause that follows "because"; otherwise empty
 * @param writesThrough whether writing to it may write to other tables, as with a view or a trigger
 * @param shadowed whether a temporary table has had the same name
 */
public record TableState(
        @Nullable DeclaredTable definition, String unknownReason, boolean writesThrough, boolean shadowed) {
    public static final TableState NEVER_SEEN = unknown("its CREATE TABLE was not seen");

    public static final TableState VIEW = unknown("it is a view").writingThrough();

    public static TableState of(DeclaredTable definition) {
        return new TableState(definition, "", false, false);
    }

    public static TableState unknown(String unknownReason) {
        return new TableState(null, unknownReason, false, false);
    }

    public TableState withDefinition(DeclaredTable table) {
        return new TableState(table, "", writesThrough, shadowed);
    }

    TableState withUnknownReason(String why) {
        return new TableState(null, why, writesThrough, shadowed);
    }

    public TableState writingThrough() {
        return new TableState(definition, unknownReason, true, shadowed);
    }

    TableState withShadow(boolean on) {
        return new TableState(definition, unknownReason, writesThrough, on);
    }

    public boolean mayBeView() {
        return definition == null && (writesThrough || unknownReason.equals(NEVER_SEEN.unknownReason));
    }

    /** Whether there is a definition, and it leaves nothing open. */
    public boolean isComplete() {
        return definition != null && definition.knowsEveryCharset();
    }

    /** The table as sinks see it after DDL; null unless every column's type is wholly known. */
    public @Nullable Table visible(TableName name) {
        Table table = definition != null && isComplete() ? definition.visible(name) : null;
        return table == null || Labels.anyUnrevealed(table) ? null : table;
    }

    /** As {@link #visible}, with the key that its rows have. */
    public @Nullable Table ofRows(TableName name) {
        Table table = visible(name);
        return table == null || definition == null || !table.primaryKey().isEmpty() ? table : definition.ofRows(name);
    }
}
