package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.row.Row;

/** Changes to one table in the target that are not yet sent, reduced to their net effect. */
interface PendingRows {
    /** @param mayExist whether a row may have its key already */
    void insert(Row row, boolean mayExist);

    /** @param after with every column that either image has */
    void update(Row before, Row after);

    void delete(Row before);

    void flush();
}
