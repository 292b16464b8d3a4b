package dev.tailrace.schema.sql;

/** The parts of {@code sql_mode} that change how a definition reads. */
public enum SqlMode {
    REAL_AS_FLOAT(0),
    ANSI_QUOTES(2),
    MSSQL(10),
    ORACLE(9),
    MAXDB(12),
    NO_BACKSLASH_ESCAPES(20);

    private final long mask;

    SqlMode(int bit) {
        mask = 1L << bit;
    }

    public long mask() {
        return mask;
    }
}
