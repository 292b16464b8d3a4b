package dev.tailrace.domain.change;

/** A way in which DDL may have changed a table's rows without row events. */
public enum RowEffect {
    /** Every row is gone, after TRUNCATE, DROP or CREATE OR REPLACE. */
    EMPTIED,
    /** A new column has a default, is generated or NOT NULL, or has taken the name of an old one. */
    COLUMN_FILLED,
    /**
     * A column that was there before may have other values: after a new type that may not hold each value as it is, a new
     * NOT NULL or AUTO_INCREMENT, CONVERT TO, or redefining a column of a table with generated columns.
     */
    VALUES_CHANGED,
    /**
     * Rows may have come or gone: after ALTER IGNORE; dropping, truncating, exchanging or reorganizing a partition;
     * discarding or importing a tablespace; or a rename from or to a name that the sink does not include.
     */
    ROWS_ADDED_OR_REMOVED,
    /** Anything may have happened: another engine, DDL that was not logged or not understood, or an unknown table. */
    UNKNOWN
}
