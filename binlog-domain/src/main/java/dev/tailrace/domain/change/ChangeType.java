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
    STATEMENT,
    /** A copy of a table begins. See {@link SnapshotMarker}. */
    SNAPSHOT_START,
    /** It is complete. */
    SNAPSHOT_END,
    /** A transaction's rows follow. See {@link TransactionMarker}. */
    BEGIN,
    /** It is complete. */
    END,
    /** See {@link Heartbeat}. */
    HEARTBEAT;

    /** Whether it belongs to a snapshot, and so is no change of the binlog and has no identity. */
    public boolean isOfSnapshot() {
        return this == SNAPSHOT || this == SNAPSHOT_START || this == SNAPSHOT_END;
    }
}
