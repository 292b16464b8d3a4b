package dev.tailrace.sink.sql.mysql;

import static java.util.stream.Collectors.joining;

import dev.tailrace.client.BinaryRows;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.sink.sql.destination.Dialect;
import dev.tailrace.sink.sql.destination.PrintedValues;
import dev.tailrace.sink.sql.destination.ReadBack;
import dev.tailrace.sink.sql.destination.TargetName;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;

/** Has the server print each value itself, except FLOAT and DOUBLE, which it would round. Those come as doubles. */
final class MySqlReadBack implements ReadBack {
    /** The null bitmap follows a marker byte, and its first two bits are not used. */
    private static final int FIRST_NULL_BIT = Byte.SIZE + 2;

    private final MySqlSession session;
    private final Dialect dialect;

    MySqlReadBack(MySqlSession session) {
        this.session = session;
        dialect = session.dialect();
        // The connection rests while the source is read.
        session.execute(
                "SET time_zone = '+00:00', character_set_results = utf8mb4, wait_timeout = 604800, lock_wait_timeout = 60");
    }

    @Override
    public void read(TargetName table, List<StoredColumn> columns, ValueVisitor values, Runnable endOfRow) {
        PrintedValues printed = new PrintedValues(values);
        String select =
                columns.stream().map(this::printing).collect(joining(", ", "SELECT ", " FROM " + dialect.quote(table)));
        boolean[] real = new boolean[columns.size()];
        for (int i = 0; i < real.length; i++) {
            real[i] = Set.of("float", "double").contains(kindOf(columns.get(i)));
        }
        session.select(select, new BinaryRows() {
            @Override
            public void onColumns(int[] types) {}

            @Override
            public boolean onRow(byte[] row) {
                ByteReader in = new ByteReader(row, (FIRST_NULL_BIT + columns.size() + 7) / Byte.SIZE, row.length);
                for (int i = 0; i < columns.size(); i++) {
                    int bit = FIRST_NULL_BIT + i;
                    if ((row[bit >> 3] >> (bit & 7) & 1) != 0) {
                        values.visitNull(columns.get(i).source());
                    } else if (real[i]) {
                        values.visitDouble(columns.get(i).source(), Double.longBitsToDouble(in.int64()));
                    } else {
                        int length = (int) in.packed();
                        printed.push(columns.get(i).source(), false, row, in.skip(length), length);
                    }
                }
                endOfRow.run();
                return true;
            }
        });
    }

    private static String kindOf(StoredColumn column) {
        return column.type().split("\\W", 2)[0];
    }

    private String printing(StoredColumn column) {
        String name = dialect.quote(column.name());
        return switch (kindOf(column)) {
            case "bit" -> "CONCAT(CAST(" + name + " AS UNSIGNED))";
            case "float", "double" -> name + " * 1E0";
            case "tinyint", "smallint", "mediumint", "int", "bigint", "year", "date", "time", "datetime", "timestamp" ->
                "CONCAT(" + name + ")";
            default -> name;
        };
    }

    @Override
    public void numberFrom(TargetName table, StoredColumn column, BigInteger next) {
        String name = dialect.quote(column.name());
        String alter = "ALTER TABLE " + dialect.quote(table) + " AUTO_INCREMENT = " + next;
        if (!lists("COLUMNS", table, "Field", column, "Extra LIKE '%auto_increment%'")) {
            alter += ", MODIFY " + name + " " + column.type() + " NOT NULL AUTO_INCREMENT"
                    + (lists("INDEX", table, "Column_name", column, "Seq_in_index = 1")
                            ? ""
                            : ", ADD KEY (" + name + ")");
        }
        session.executeLong(alter);
    }

    private boolean lists(String what, TargetName table, String heading, StoredColumn column, String condition) {
        return !session.query("SHOW " + what + " FROM " + dialect.quote(table) + " WHERE " + heading + " = "
                        + dialect.text(column.name()) + " AND " + condition)
                .isEmpty();
    }
}
