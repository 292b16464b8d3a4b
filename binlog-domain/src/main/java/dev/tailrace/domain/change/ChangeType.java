package dev.tailrace.domain.change;

/** What a {@link ChangeEvent} reports. */
public enum ChangeType {
    INSERT,
    UPDATE,
    DELETE,
    /** A row as it is at this point of the stream. Apply it as an upsert: the sink may have it already. */
    SNAPSHOT,
    TRUNCATE,
    DDL,
    STATEMENT
}
