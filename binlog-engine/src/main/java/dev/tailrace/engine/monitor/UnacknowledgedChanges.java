package dev.tailrace.engine.monitor;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.Transaction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When the changes that await their acknowledgement were committed and read, with one mark for each batch. Batches may
 * be joined on their way, so marks are matched to acknowledgements by the running total of bytes.
 */
final class UnacknowledgedChanges {
    static final long NO_COMMIT = Long.MAX_VALUE;

    /**
     * @param commitTime of the batch's first transaction, in seconds since 1970
     * @param readAt as {@link System#nanoTime} gives it
     */
    record Mark(long commitTime, long readAt) {}

    private record Batch(Mark mark, long transactions, long bytesThrough) {}

    private final Deque<Batch> batches = new ArrayDeque<>();
    private long bytesHandedOver;
    private long bytesAcknowledged;

    // The batch that the reading thread is gathering.
    private volatile @Nullable Mark open;
    private long openTransactions;

    void read(Transaction transaction) {
        if (openTransactions++ == 0) {
            open = new Mark(transaction.commitTime(), System.nanoTime());
        }
    }

    synchronized void handedOver(List<ChangeEvent> events, long bytes) {
        bytesHandedOver += bytes;
        Mark mark = open;
        if (!events.isEmpty()) {
            // It may be the rest of a large transaction, which was read for an earlier batch.
            ChangeEvent first = events.get(0);
            long commit = first.type().isOfSnapshot() || first instanceof Heartbeat
                    ? NO_COMMIT
                    : first.transaction().commitTime();
            if (mark == null || commit < mark.commitTime) {
                mark = new Mark(commit, mark == null ? System.nanoTime() : mark.readAt);
            }
        }
        if (mark != null) {
            batches.add(new Batch(mark, openTransactions, bytesHandedOver));
        }
        open = null;
        openTransactions = 0;
    }

    /** Returns how many transactions those bytes stood for. */
    synchronized long acknowledged(long bytes) {
        bytesAcknowledged += bytes;
        long transactions = 0;
        while (!batches.isEmpty() && batches.element().bytesThrough <= bytesAcknowledged) {
            transactions += batches.remove().transactions;
        }
        return transactions;
    }

    /** While no thread is reading. */
    synchronized void clear() {
        batches.clear();
        bytesAcknowledged = bytesHandedOver;
        open = null;
        openTransactions = 0;
    }

    /** Null if the sink has all that was read. */
    synchronized @Nullable Mark oldest() {
        return batches.isEmpty() ? open : batches.element().mark;
    }
}
