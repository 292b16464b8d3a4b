package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Dialect;

/** What a {@link TransactionAssembler} needs to know of the log being read, whether a server's or a file's. */
public interface LogContext {
    /** The server that wrote the current file. */
    Dialect writer();

    /** Just after the last event read. */
    FilePosition here();

    /**
     * Called as each transaction ends, before anything comes of it. It may wait until the transaction is sure to stand.
     *
     * @return whether its changes are to be reported
     */
    boolean admit(Transaction transaction);

    /** A sentence that tells the user how to go on without this transaction, which has just been read. */
    String wayPast(Transaction transaction);
}
