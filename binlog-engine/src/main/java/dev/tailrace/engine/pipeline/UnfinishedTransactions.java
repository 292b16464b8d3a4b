package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.checkpoint.UnfinishedTransaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The transactions that were handed over in part. A source starts each again after a restart or a reconnect. */
final class UnfinishedTransactions {
    private final List<UnfinishedTransaction> transactions;

    // Keeps the look-up off the path of a large transaction that is read for the first time.
    private boolean repeating;

    UnfinishedTransactions(List<UnfinishedTransaction> stored) {
        transactions = new ArrayList<>(stored);
        expectRepeats();
    }

    List<UnfinishedTransaction> all() {
        return transactions;
    }

    void expectRepeats() {
        repeating = !transactions.isEmpty();
    }

    boolean isRepeat(ChangeEvent event) {
        if (repeating && event.type() != ChangeType.SNAPSHOT) {
            for (UnfinishedTransaction transaction : transactions) {
                if (transaction.hasDelivered(event)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** These events, all of one transaction, are handed over ahead of its end. */
    void record(List<ChangeEvent> events) {
        Transaction transaction = events.get(0).transaction();
        for (int i = 0; i < transactions.size(); i++) {
            if (transactions.get(i).is(transaction)) {
                transactions.set(i, transactions.get(i).after(events));
                return;
            }
        }
        transactions.add(UnfinishedTransaction.untouched(transaction).after(events));
    }

    void forgetBefore(Position reached, @Nullable Position previous) {
        // MariaDB allows a sequence number to go back, so a position can seem to hold the transaction that follows it.
        if (!transactions.isEmpty() && !reached.equals(previous)) {
            transactions.removeIf(transaction -> transaction.isBefore(reached));
            repeating &= !transactions.isEmpty();
        }
    }
}
