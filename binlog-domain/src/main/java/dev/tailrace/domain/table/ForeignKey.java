package dev.tailrace.domain.table;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key of a child table.
 *
 * @param name empty if the server chose it and it is not known
 */
public record ForeignKey(
        String name,
        List<String> columns,
        TableName parent,
        List<String> parentColumns,
        Action onDelete,
        Action onUpdate) {
    /** What a change of the parent's row does to the child's. */
    public enum Action {
        /** Also NO ACTION, which is the same in InnoDB. */
        RESTRICT,
        CASCADE,
        SET_NULL,
        /** Servers accept it, but InnoDB does not carry it out. */
        SET_DEFAULT
    }

    public ForeignKey {
        columns = List.copyOf(columns);
        parentColumns = List.copyOf(parentColumns);
    }

    /** Whether a change of the parent can change the child. */
    public boolean cascades() {
        return onDelete == Action.CASCADE
                || onDelete == Action.SET_NULL
                || onUpdate == Action.CASCADE
                || onUpdate == Action.SET_NULL;
    }

    public ForeignKey named(String other) {
        return new ForeignKey(other, columns, parent, parentColumns, onDelete, onUpdate);
    }

    public ForeignKey referringTo(TableName table, List<String> itsColumns) {
        return new ForeignKey(name, columns, table, itsColumns, onDelete, onUpdate);
    }

    // Written out for the start's sake, as TableName's are.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForeignKey key
                && name.equals(key.name)
                && columns.equals(key.columns)
                && parent.equals(key.parent)
                && parentColumns.equals(key.parentColumns)
                && onDelete == key.onDelete
                && onUpdate == key.onUpdate;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, columns, parent);
    }
}
