package dev.tailrace.sink.sql.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.postgres.PostgresType;
import dev.tailrace.sql.postgres.PostgresValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Inserts by binary COPY. The other statements take a binary array for each column, and look each row up by itself, so that
 * no plan can scan the table, however stale its statistics.
 */
final class PostgresRows implements RowStatements {
    private static final byte[] COPY_HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final int COPY_END = -1;
    private static final int COPY_PART_BYTES = 64 << 10;

    private final PostgresSession session;
    private final Dialect dialect;
    private final TargetTable target;
    private final String name;
    private final List<Column> columns;
    private final List<Column> key;
    private final PostgresType[] types;

    /** A statement's parameter. */
    record BinaryArray(PostgresType element, SqlBuffer bytes) {}

    PostgresRows(PostgresSession session, TargetTable target, Table table) {
        this.session = session;
        this.target = target;
        dialect = session.dialect();
        name = dialect.quote(target.name());
        columns = table.columns();
        key = table.primaryKey();
        types = target.fields().stream().map(PostgresDialect::typeOf).toArray(PostgresType[]::new);
    }

    @Override
    public Runnable insert(List<Row> rows) {
        List<byte[]> parts = new ArrayList<>();
        SqlBuffer out = new SqlBuffer().put(COPY_HEADER);
        PostgresValues values = new PostgresValues(this::typeOf, out);
        for (Row row : rows) {
            out.putShort(types.length);
            row.accept(values);
            if (out.length() >= COPY_PART_BYTES) {
                parts.add(out.toArray());
                out.cutTo(0);
            }
        }
        parts.add(out.putShort(COPY_END).toArray());
        return () -> session.copy(
                "COPY " + name + " (" + dialect.list(target.fields()) + ") FROM STDIN (FORMAT binary)", parts);
    }

    @Override
    public Runnable insertMissing(List<Row> rows) {
        List<BinaryArray> arrays = arraysOf(rows, columns);
        String sql = "INSERT INTO " + name + " (" + dialect.list(target.fields()) + ") SELECT "
                + each(columns, ", ", column -> value("v", column)) + " FROM " + unnest(arrays, aliases("v", columns))
                + " ON CONFLICT (" + dialect.list(target.keyFields()) + ") DO NOTHING";
        return () -> session.execute(sql, arrays);
    }

    @Override
    public Runnable delete(List<Row> keys) {
        List<BinaryArray> arrays = arraysOf(keys, key);
        String sql = "DELETE FROM " + name + " WHERE ctid = ANY (ARRAY(SELECT " + placeOfKey() + " FROM "
                + unnest(arrays, aliases("k", key)) + "))";
        return () -> session.execute(sql, arrays);
    }

    /** Values are compared as text, which tells apart all that differ, such as the two zeros. */
    @Override
    public Runnable deleteEqual(List<Row> rows, List<Integer> counts) {
        List<BinaryArray> arrays = arraysOf(rows, columns);
        SqlBuffer limits = new SqlBuffer();
        PostgresValues.beginArray(limits, PostgresType.INTEGER, counts.size());
        counts.forEach(count -> limits.putInt(Integer.BYTES).putInt(count));
        arrays.add(new BinaryArray(PostgresType.INTEGER, limits));
        String sql = "DELETE FROM " + name + " WHERE ctid = ANY (ARRAY(SELECT found.ctid FROM "
                + unnest(arrays, aliases("v", columns) + ", n") + ", LATERAL (SELECT ctid FROM " + name + " r WHERE ("
                + PostgresDialect.hashOfRow(target, place -> "r." + nameOf(columns.get(place))) + ") = ("
                + PostgresDialect.hashOfRow(target, place -> value("v", columns.get(place))) + ") AND "
                + each(
                        columns,
                        " AND ",
                        column ->
                                "r." + nameOf(column) + "::text IS NOT DISTINCT FROM " + value("v", column) + "::text")
                + " LIMIT given.n) found))";
        return () -> session.execute(sql, arrays);
    }

    @Override
    public Runnable update(List<Row> keys, List<Column> changed, List<Row> values) {
        List<BinaryArray> arrays = arraysOf(keys, key);
        arrays.addAll(arraysOf(values, changed));
        String sql = "UPDATE " + name + " t SET "
                + each(changed, ", ", column -> nameOf(column) + " = " + value("v", column))
                + " FROM (SELECT " + placeOfKey() + " AS place, given.* FROM "
                + unnest(arrays, aliases("k", key) + ", " + aliases("v", changed))
                + " OFFSET 0) given WHERE t.ctid = given.place";
        return () -> session.execute(sql, arrays);
    }

    private List<BinaryArray> arraysOf(List<Row> rows, List<Column> wanted) {
        List<SqlBuffer> byColumn = new ArrayList<>(Collections.nCopies(columns.size(), new SqlBuffer()));
        List<BinaryArray> arrays = new ArrayList<>();
        for (Column column : wanted) {
            BinaryArray array = new BinaryArray(typeOf(column).asElement(), new SqlBuffer());
            PostgresValues.beginArray(array.bytes, array.element, rows.size());
            byColumn.set(column.index(), array.bytes);
            arrays.add(array);
        }
        PostgresValues values = new PostgresValues(this::typeOf, byColumn);
        for (Row row : rows) {
            // Finding one column takes a walk past those before it.
            if (wanted.size() > 2) {
                row.accept(values);
            } else {
                wanted.forEach(column -> row.accept(column, values));
            }
        }
        return arrays;
    }

    private String placeOfKey() {
        return "(SELECT ctid FROM " + name + " r WHERE "
                + each(key, " AND ", column -> "r." + nameOf(column) + " = " + value("k", column)) + ")";
    }

    private static String unnest(List<BinaryArray> arrays, String aliases) {
        return arrays.stream()
                .map(array -> "?::" + array.element.sql() + "[]")
                .collect(joining(", ", "unnest(", ") given (" + aliases + ")"));
    }

    private static String aliases(String prefix, List<Column> some) {
        return each(some, ", ", column -> prefix + column.index());
    }

    private String value(String prefix, Column column) {
        return "given." + prefix + column.index() + "::" + target.field(column).type();
    }

    private String nameOf(Column column) {
        return dialect.quote(target.field(column).name());
    }

    private PostgresType typeOf(Column column) {
        return types[column.index()];
    }

    private static String each(List<Column> some, String separator, Function<Column, String> text) {
        return some.stream().map(text).collect(joining(separator));
    }
}
