package dev.tailrace.domain.change;

import org.jspecify.annotations.Nullable;

/**
 * One committed change. The transaction's id, {@link #database}, {@link #table} and {@link #index} together identify
 * a repeat, whatever the filter. Only the events {@linkplain ChangeType#isOfSnapshot of a snapshot}, and
 * heartbeats, have no such identity.
 */
public sealed interface ChangeEvent permits RowChange, StatementChange, SnapshotMarker, TransactionMarker, Heartbeat {
    ChangeType type();

    /** Null only for a statement that ran with no current database. */
    @Nullable
    String database();

    /** Null for a statement that is not about one table. */
    @Nullable
    String table();

    Transaction transaction();

    /** When the statement that made the change began, in seconds since 1970. */
    long timestamp();

    /** Counts this table's changes within the transaction, from 0. */
    long index();

    /** Whether this is the last event that the sink gets of the transaction. */
    boolean last();

    /** This event, marked as its transaction's last. */
    ChangeEvent asLast();
}
