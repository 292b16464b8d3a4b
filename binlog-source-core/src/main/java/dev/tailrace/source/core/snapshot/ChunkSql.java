package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.format.value.SelectedReaders;
import dev.tailrace.schema.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The SELECTs that page through one table. A null cursor stands before the first row. */
record ChunkSql(Paging paging, KeyOrder order) {
    /** The first rows after the cursor, in order, and none after the boundary if there is one. */
    String page(@Nullable RowKey cursor, @Nullable RowKey boundary, int limit) {
        return wantedColumns() + firstBetween(cursor, boundary) + limit;
    }

    private String wantedColumns() {
        return wantedColumns(paging.table(), paging.unwanted());
    }

    /** An unwanted column keeps its place in the answer, as a NULL. */
    static String wantedColumns(Table table, Set<String> unwanted) {
        return select(
                table,
                table.columns(),
                column -> unwanted.contains(column.name()) ? "NULL" : selected(column, whole(column)));
    }

    /** The key at which a range of so many rows would end. Any other key would lose no row either. */
    String boundary(@Nullable RowKey cursor, int rows) {
        return select(paging.table(), paging.key(), column -> selected(column, indexed(column)))
                + firstBetween(cursor, null) + (rows - 1) + ", 1";
    }

    /**
     * The rows after the cursor and not after the boundary, in any order. The next range takes exactly the rows that
     * this one's second condition leaves out, so the ranges cover the table whatever that condition means.
     *
     * @param boundary null for the rest of the table
     */
    String range(@Nullable RowKey cursor, @Nullable RowKey boundary) {
        return wantedColumns() + between(cursor, boundary);
    }

    private String between(@Nullable RowKey cursor, @Nullable RowKey boundary) {
        StringJoiner allOf = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (cursor != null) {
            allOf.add(isAfter(cursor));
        }
        if (boundary != null) {
            allOf.add("NOT " + isAfter(boundary));
        }
        return allOf.toString();
    }

    String each(Collection<RowKey> keys) {
        StringJoiner anyOf = new StringJoiner(" OR ", " WHERE ", "").setEmptyValue(" WHERE FALSE");
        for (RowKey key : keys) {
            anyOf.add(compare(key, paging.key().size() - 1, " = ", ChunkSql::whole));
        }
        return wantedColumns() + anyOf;
    }

    private static String select(Table table, List<Column> columns, Function<Column, String> value) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + Sql.table(table.name()));
        for (Column column : columns) {
            select.add(value.apply(column));
        }
        return select.toString();
    }

    private static String selected(Column column, String value) {
        return SelectedReaders.needsNumber(column) ? asNumber(column) : value;
    }

    private String firstBetween(@Nullable RowKey cursor, @Nullable RowKey boundary) {
        StringJoiner orderBy = new StringJoiner(", ", " ORDER BY ", " LIMIT ");
        paging.key().forEach(column -> orderBy.add(indexed(column)));
        String index = order.index();
        return (index == null ? "" : " FORCE INDEX (" + Sql.identifier(index) + ")")
                + between(cursor, boundary)
                + orderBy;
    }

    /** Spelled out, because the servers scan the whole index for (a, b) > (1, 2). */
    private String isAfter(RowKey key) {
        StringJoiner anyOf = new StringJoiner(" OR ", "(", ")");
        for (int equal = 0; equal < paging.key().size(); equal++) {
            anyOf.add(compare(key, equal, " > ", this::indexed));
        }
        return anyOf.toString();
    }

    private String compare(RowKey key, int equalParts, String operator, Function<Column, String> value) {
        StringJoiner allOf = new StringJoiner(" AND ", "(", ")");
        for (int i = 0; i <= equalParts; i++) {
            Column column = paging.key().get(i);
            allOf.add((column.type().name() == TypeName.SET ? asNumber(column) : value.apply(column))
                    + (i < equalParts ? " = " : operator)
                    + key.literals().get(i));
        }
        return allOf.toString();
    }

    /**
     * The part of a value that the key holds. Given the whole, a server would look it up by its prefix and miss rows,
     * since prefixes can be in another order than their strings: 'sz' comes after 'ßa', but 's' before 'ß'.
     */
    private String indexed(Column column) {
        Integer prefix = order.prefixes().get(column.name());
        return prefix == null ? whole(column) : "LEFT(" + whole(column) + ", " + prefix + ")";
    }

    private static String whole(Column column) {
        return Sql.identifier(column.name());
    }

    private static String asNumber(Column column) {
        return "CAST(" + whole(column) + " AS UNSIGNED)";
    }
}
