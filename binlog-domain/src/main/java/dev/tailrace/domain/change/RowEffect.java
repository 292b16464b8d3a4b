package dev.tailrace.domain.change;

/** A way in which DDL may have changed a table's rows without row events. */
public enum RowEffect {
    /** Every row is gone. */
    EMPTIED,
    /** A new column holds something other than NULL, or has taken the name of an old one. */
    COLUMN_FILLED,
    /** A column that was there before may have other values. */
    VALUES_CHANGED,
    /** Rows may have come or gone, as with a partition, or with a table that the sink did not follow. */
    ROWS_ADDED_OR_REMOVED,
    /** Anything may have happened: the statement was not logged or not understood, or the table is not known. */
    UNKNOWN
}
