package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;

/** One flavour's way to tell whether a transaction in the log has been committed. It remembers its last answer. */
public interface CommitCheck {
    /**
     * Sends a query only if earlier answers do not settle it. Transactions are asked about in the order of the log.
     *
     * @param end where the transaction ends in the log
     */
    boolean isCommitted(Gtid gtid, FilePosition end);
}
