package dev.tailrace.domain.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was when a row was written. Immutable. Rows share one instance for as long as the table keeps its
 * shape, so a sink can prepare what it needs once and cache that by identity.
 */
public final class Table {
    private final TableName name;
    private final List<Column> columns;
    private final List<Column> primaryKey;
    private final boolean typed;
    private final boolean omitsGeneratedColumns;
    private final @Nullable Function<TableName, TableDetails> details;

    /** Filled on first use, since most sinks never ask for a column by name. */
    private final AtomicReference<@Nullable Map<String, Integer>> indexes;

    public Table(TableName name, List<Column> columns, List<Column> primaryKey, boolean typed) {
        this.name = name;
        this.columns = List.copyOf(columns);
        this.primaryKey = List.copyOf(primaryKey);
        this.typed = typed;
        omitsGeneratedColumns = false;
        details = null;
        indexes = new AtomicReference<>();
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).index() != i) {
                throw new IllegalArgumentException("Column " + columns.get(i).name() + " must have index " + i);
            }
        }
    }

    private Table(
            TableName name,
            Table model,
            boolean omitsGeneratedColumns,
            @Nullable Function<TableName, TableDetails> details) {
        this.details = details;
        this.omitsGeneratedColumns = omitsGeneratedColumns;
        this.name = name;
        columns = model.columns;
        primaryKey = model.primaryKey;
        typed = model.typed;
        indexes = model.indexes;
    }

    /** A table that differs from this one in nothing but its name. */
    public Table named(TableName other) {
        return new Table(other, this, omitsGeneratedColumns, details);
    }

    /** This table on a server that {@linkplain #omitsGeneratedColumns omits generated columns}. */
    public Table omittingGeneratedColumns() {
        return new Table(name, this, true, details);
    }

    /** @param byName gives the details of this table under any name, which those of its foreign keys may follow */
    public Table withDetails(Function<TableName, TableDetails> byName) {
        return new Table(name, this, omitsGeneratedColumns, byName);
    }

    /**
     * Defaults, generated columns, collations, unique keys and foreign keys. They are worked out at each call, and
     * {@link #equals} does not compare them.
     */
    public TableDetails details() {
        return details == null ? TableDetails.UNKNOWN : details.apply(name);
    }

    /**
     * Whether the server may leave generated columns out of updates and deletes, as MariaDB 11 does. A column that an
     * update lacks may then have changed. Otherwise it has not.
     */
    public boolean omitsGeneratedColumns() {
        return omitsGeneratedColumns;
    }

    public TableName name() {
        return name;
    }

    public List<Column> columns() {
        return columns;
    }

    /** Empty if the table has none. For rows, the first unique key over NOT NULL columns stands in. */
    public List<Column> primaryKey() {
        return primaryKey;
    }

    /**
     * False only when reading files without the table's definition: the columns are then {@code @1}, {@code @2} and so
     * on, and values may be ambiguous.
     */
    public boolean typed() {
        return typed;
    }

    /** Finds the column of this name, or else the first whose name differs only in case. */
    public Optional<Column> column(String columnName) {
        int index = indexOf(columnName);
        if (index >= 0) {
            return Optional.of(columns.get(index));
        }
        String wanted = Letters.loosely(columnName);
        return columns.stream()
                .filter(column -> Letters.loosely(column.name()).equals(wanted))
                .findFirst();
    }

    /** The index of the column with exactly this name, or -1. */
    public int indexOf(String columnName) {
        Map<String, Integer> known = indexes.get();
        if (known == null) {
            known = new HashMap<>();
            for (Column column : columns) {
                known.put(column.name(), column.index());
            }
            indexes.set(known);
        }
        return known.getOrDefault(columnName, -1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Table table
                && name.equals(table.name)
                && columns.equals(table.columns)
                && primaryKey.equals(table.primaryKey)
                && typed == table.typed;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, columns, primaryKey, typed);
    }

    @Override
    public String toString() {
        return name + " " + columns + ", key "
                + primaryKey.stream().map(Column::name).toList() + (typed ? "" : ", untyped");
    }
}
