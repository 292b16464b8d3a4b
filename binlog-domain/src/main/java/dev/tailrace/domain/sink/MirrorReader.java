package dev.tailrace.domain.sink;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.row.Temporals;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;

/**
 * Reads a mirror back, for {@code tailrace verify}, beside a running sink and without locks. It must share no code with
 * the sink's encoders, or it would repeat their faults. One thread at a time calls it, except for {@link #shapeOf}.
 */
public interface MirrorReader extends AutoCloseable {
    /**
     * The stored checkpoint. Rows that are read afterwards have every change before its position.
     *
     * @throws TransientException if that may hold a moment later
     */
    Checkpoint checkpoint();

    /** The source's tables that the mirror held at the last {@link #checkpoint}, if it keeps a list. */
    default Set<TableName> tables() {
        return Set.of();
    }

    /** How the mirror holds a table, given as the sink sees it. Any thread may ask, also during a {@link #read}. */
    default MirrorShape shapeOf(Table table) {
        return MirrorShape.whole(table);
    }

    /**
     * Pushes the mirror's rows in any order, each as it is at some moment of the call: the values of the shape's columns,
     * and then the row's end.
     *
     * <p>A value may come as {@link ValueVisitor} has it for the column's type, or as text: a date or time as {@link
     * Temporals} spells it, a TIMESTAMP as a DATETIME in the shape's zone, and a SET as its labels joined by commas. A
     * geometry may come as bytes, with its SRID in the first four. A value that the column could not hold is pushed as
     * whatever it is.
     */
    Coverage read(Table table, ValueVisitor values, Runnable endOfRow);

    /**
     * For a cutover: makes the mirror number new rows from {@code next} on. Alone of these methods, it writes.
     *
     * @return false if the mirror has no such counters
     */
    default boolean numberFrom(Table table, Column column, BigInteger next) {
        return false;
    }

    @Override
    void close();

    /**
     * What a read has covered.
     *
     * @param missingColumns those of the shape that the mirror lacks
     * @param exhaustive false if writes to other rows may have made it skip a row, or give one twice
     * @param awaitsCopy whether the sink knows that the table lags behind the checkpoint, so that the read counts for nothing
     */
    record Coverage(boolean tableExists, List<String> missingColumns, boolean exhaustive, boolean awaitsCopy) {
        public static final Coverage NO_TABLE = new Coverage(false, List.of(), true);
        public static final Coverage AWAITS_COPY = new Coverage(true, List.of(), false, true);

        public Coverage(boolean tableExists, List<String> missingColumns, boolean exhaustive) {
            this(tableExists, missingColumns, exhaustive, false);
        }
    }
}
