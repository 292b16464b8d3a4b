package dev.tailrace.launcher.choice;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;

/**
 * Takes the chosen changes in order, none marked as its transaction's last. {@link #redefine} hears of all DDL that is
 * read, chosen or not.
 */
public interface ChangeListener extends ChangeConsumer {
    /** Follows every transaction that is read, chosen or not. */
    default void endTransaction(Transaction transaction, Boundary end) {}
}
