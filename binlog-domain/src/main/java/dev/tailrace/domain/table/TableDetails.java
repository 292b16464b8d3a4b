package dev.tailrace.domain.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a table's definition that reading its rows does not need. Each may be unknown.
 *
 * @param uniqueKeys with the primary key, in the order of their names; null if they are not known
 * @param foreignKeys null if they are not known
 * @param indexes only a hint, for speed: one may be missing, or may have been dropped
 */
public record TableDetails(
        List<ColumnDetails> columns,
        @Nullable List<UniqueKey> uniqueKeys,
        @Nullable List<ForeignKey> foreignKeys,
        List<Index> indexes) {
    public static final TableDetails UNKNOWN = new TableDetails(List.of(), null, null);

    public TableDetails {
        columns = List.copyOf(columns);
        indexes = List.copyOf(indexes);
        uniqueKeys = uniqueKeys == null ? null : List.copyOf(uniqueKeys);
        foreignKeys = foreignKeys == null ? null : List.copyOf(foreignKeys);
    }

    public TableDetails(
            List<ColumnDetails> columns, @Nullable List<UniqueKey> uniqueKeys, @Nullable List<ForeignKey> foreignKeys) {
        this(columns, uniqueKeys, foreignKeys, List.of());
    }

    /** The details of the column with exactly this name. If there is none, all of them are unknown. */
    public ColumnDetails column(String name) {
        for (ColumnDetails column : columns) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        return ColumnDetails.unknown(name);
    }
}
