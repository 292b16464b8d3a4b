package dev.tailrace.sink.sql.destination;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.sql.UnfitValueException;
import java.util.List;

/**
 * Writes rows to one table. Each method encodes at once, and returns the sending, for another thread to run later. A value
 * that the table cannot hold is an {@link UnfitValueException}.
 */
public interface RowStatements {
    /** The rows are whole. */
    Runnable insert(List<Row> rows);

    /** As {@link #insert}, but passes over the rows whose keys are there. */
    Runnable insertMissing(List<Row> rows);

    /** Deletes the rows with these rows' keys. */
    Runnable delete(List<Row> keys);

    /** For a table without a key: deletes so many rows equal to each, as far as they are there. */
    Runnable deleteEqual(List<Row> rows, List<Integer> counts);

    /** Gives the row with each key the columns of the corresponding values. */
    Runnable update(List<Row> keys, List<Column> columns, List<Row> values);
}
