package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import java.math.BigInteger;
import java.util.List;

/** What {@code verify} and {@code cutover} ask of one server. It shares nothing with the statements that write rows. */
public interface ReadBack {
    /** @param type as {@link Session#columns} gives it */
    record StoredColumn(Column source, String name, String type) {}

    /** Pushes every row as {@link MirrorReader#read} does. */
    void read(TargetName table, List<StoredColumn> columns, ValueVisitor values, Runnable endOfRow);

    /** Makes the column number new rows, from {@code next} on. */
    void numberFrom(TargetName table, StoredColumn column, BigInteger next);
}
