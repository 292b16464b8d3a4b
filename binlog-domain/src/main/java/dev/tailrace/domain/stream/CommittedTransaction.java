package dev.tailrace.domain.stream;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.table.TableName;

/**
 * A transaction whose verdict has been read. Its changes may be on disk, so they are decoded only on demand: call either
 * {@link #decode} or {@link #skip}, once, before asking the reader for more. One that is empty, filtered out or only
 * prepared has no changes.
 */
public non-sealed interface CommittedTransaction extends StreamItem {
    Transaction transaction();

    /** False only if it surely leaves this admitted table as it is. It may have to go through the whole transaction. */
    default boolean mayChange(TableName table) {
        return true;
    }

    /**
     * Hands over the changes in order, none yet marked as the last, and returns the boundary after them.
     *
     * @throws DecodeException if they cannot be known
     * @throws TransientException if a question to the server fails. The next connection starts the transaction again.
     */
    Boundary decode(ChangeConsumer changes);

    /** Passes over the changes. Its DDL still counts for the tables' history. */
    Boundary skip(SchemaListener definitions);
}
