package dev.tailrace.domain.change;

/** What a {@link ChangeEvent} reports. */
public enum ChangeType {
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE,
    DDL,
    STATEMENT
}
