package dev.tailrace.schema.statement;

/** What a statement means to a sink. */
public enum StatementKind {
    /** It defines something. Dropping, truncating or exchanging a partition counts too. */
    DDL,
    /** It empties one whole table. */
    TRUNCATE,
    /** It changes rows that the log does not hold, or we cannot tell that it does not. */
    DATA,
    /** It is no sink's business. The text may hold secrets, and must not be shown. */
    NONE
}
