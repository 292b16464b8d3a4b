package dev.tailrace.sink.sql.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Collections.nCopies;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sink.sql.destination.TargetTable;
import dev.tailrace.sql.Sizes;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.mysql.MySqlLiterals;
import dev.tailrace.sql.mysql.MySqlNames;
import dev.tailrace.sql.mysql.MySqlParameters;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes many rows to a round trip. The server takes longer to parse a literal than to store it, so where there are enough new
 * rows, they go as the parameters of a prepared statement.
 */
final class MySqlRows implements RowStatements {
    /** A round trip is this large, or has one row more. */
    private static final int TRIP_BYTES = 256 << 10;

    /** The server gives up an index for a longer list, and its answers to more statements could fill the connection. */
    private static final int MOST_ITEMS = 1000;

    /** A prepared INSERT has about this many. */
    private static final int PARAMETERS = 4096;

    private final MySqlSession session;
    private final String name;
    private final List<String> names;
    private final List<Column> columns;
    private final List<Column> key;
    private final TargetTable target;

    private interface Item {
        void write(int place, SqlBuffer out, MySqlLiterals literals);
    }

    MySqlRows(MySqlSession session, TargetTable target, Table table) {
        this.session = session;
        this.target = target;
        name = session.dialect().quote(target.name());
        names = target.fields().stream()
                .map(field -> MySqlNames.quote(field.name()))
                .toList();
        columns = table.columns();
        key = table.primaryKey();
    }

    @Override
    public Runnable insert(List<Row> rows) {
        int group = Math.max(1, PARAMETERS / columns.size());
        // A document may need an expression, which no parameter can be.
        if (rows.size() < group || columns.stream().anyMatch(this::isJson)) {
            return insert(rows, "");
        }
        String tuple = "(" + String.join(",", nCopies(columns.size(), "?")) + ")";
        String sql = startOfInsert() + String.join(",", nCopies(group, tuple));
        MySqlParameters values = new MySqlParameters();
        values.endTimestampsIn2038(this::endsIn2038);
        List<Runnable> trips = new ArrayList<>();
        for (int first = 0; first < rows.size(); first += group) {
            List<Row> some = rows.subList(first, Math.min(first + group, rows.size()));
            int written = 0;
            while (written < some.size() && values.size() < TRIP_BYTES) {
                some.get(written++).accept(values);
            }
            byte[] parameters = values.take();
            boolean lax = values.takeEnumError();
            trips.add(written == group ? () -> session.executePrepared(sql, parameters, lax) : insert(some, ""));
        }
        return () -> trips.forEach(Runnable::run);
    }

    @Override
    public Runnable insertMissing(List<Row> rows) {
        String first = nameOf(key.get(0));
        return insert(rows, " ON DUPLICATE KEY UPDATE " + first + " = " + first);
    }

    @Override
    public Runnable delete(List<Row> keys) {
        String start = "DELETE FROM " + name + " WHERE ";
        if (key.size() == 1) {
            return encode(
                    start + nameOf(key.get(0)) + " IN (",
                    ",",
                    ")",
                    keys.size(),
                    (place, out, literals) -> keys.get(place).accept(key.get(0), literals));
        }
        return encode(
                start, " OR ", "", keys.size(), (place, out, literals) -> writeKey(keys.get(place), out, literals));
    }

    @Override
    public Runnable deleteEqual(List<Row> rows, List<Integer> counts) {
        return encode("", ";", "", rows.size(), (place, out, literals) -> {
            out.put("DELETE FROM " + name + " WHERE TRUE");
            columns.forEach(column -> out.put(" AND " + isExactly(column, rows.get(place))));
            out.put(" LIMIT " + counts.get(place));
        });
    }

    @Override
    public Runnable update(List<Row> keys, List<Column> changed, List<Row> values) {
        return encode("", ";", "", keys.size(), (place, out, literals) -> {
            out.put("UPDATE " + name + " SET ");
            for (Column column : changed) {
                out.put(nameOf(column)).put('=');
                values.get(place).accept(column, literals);
                out.put(',');
            }
            out.cutTo(out.length() - 1);
            writeKey(keys.get(place), out.put(" WHERE "), literals);
        });
    }

    private Runnable insert(List<Row> rows, String end) {
        return encode(
                startOfInsert(), ",", end, rows.size(), (place, out, literals) -> literals.writeTuple(rows.get(place)));
    }

    private String startOfInsert() {
        return "INSERT INTO " + name + " (" + String.join(", ", names) + ") VALUES ";
    }

    private void writeKey(Row row, SqlBuffer out, MySqlLiterals literals) {
        for (int i = 0; i < key.size(); i++) {
            out.put(i == 0 ? "" : " AND ").put(nameOf(key.get(i))).put('=');
            row.accept(key.get(i), literals);
        }
    }

    /** A collation takes different texts for equal, but only it can use the index. */
    private String isExactly(Column column, Row row) {
        SqlBuffer value = new SqlBuffer();
        row.accept(column, new MySqlLiterals(value, this::isJson));
        String literal = value.toString();
        String own = nameOf(column);
        String equal = own + " <=> " + literal;
        if (isJson(column)) {
            return "CAST(" + own + " AS BINARY) <=> CAST(CAST(" + literal + " AS JSON) AS BINARY)";
        } else if (literal.startsWith("_")) {
            return equal + " AND CAST(CONVERT(" + own + " USING utf8mb4) AS BINARY) <=> CAST(" + literal
                    + " AS BINARY)";
        }
        return literal.startsWith("X") && !Sizes.isBinary(column.type())
                ? "CAST(" + own + " AS BINARY) <=> " + literal
                : equal;
    }

    /** @param start empty if each item is a statement */
    private Runnable encode(String start, String separator, String end, int count, Item item) {
        List<Runnable> trips = new ArrayList<>();
        SqlBuffer out = new SqlBuffer();
        MySqlLiterals literals = new MySqlLiterals(out, this::isJson);
        literals.endTimestampsIn2038(this::endsIn2038);
        byte[] between = separator.getBytes(US_ASCII);
        for (int next = 0; next < count; ) {
            int first = next;
            out.cutTo(0);
            out.put(start);
            do {
                out.put(between, 0, next == first ? 0 : between.length);
                item.write(next++, out, literals);
            } while (next < count && out.length() < TRIP_BYTES && next - first < MOST_ITEMS);
            byte[] sql = out.put(end).toArray();
            int statements = start.isEmpty() ? next - first : 1;
            boolean lax = literals.takeEnumError();
            trips.add(() -> session.executeAll(sql, statements, lax));
        }
        return () -> trips.forEach(Runnable::run);
    }

    private boolean endsIn2038(Column column) {
        return session.dialect().types().timestampsEndIn2038()
                && target.field(column).type().startsWith("timestamp");
    }

    private boolean isJson(Column column) {
        return target.field(column).type().equals("json");
    }

    private String nameOf(Column column) {
        return names.get(column.index());
    }
}
