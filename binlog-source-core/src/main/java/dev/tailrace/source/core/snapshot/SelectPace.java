package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.source.SnapshotOptions;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Keeps a snapshot's SELECTs within the operator's limits. Any thread may call it. */
final class SelectPace {
    private static final long USUAL_CHUNK_BYTES = 2 << 20;

    /** Under a limit, a chunk is no more than this share of a second's worth. */
    private static final int CHUNKS_PER_SECOND = 10;

    private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final SnapshotOptions options;
    private long dueAt = System.nanoTime();

    SelectPace(SnapshotOptions options) {
        this.options = options;
    }

    long chunkBytes() {
        return Math.min(USUAL_CHUNK_BYTES, options.bytesPerSecond() / CHUNKS_PER_SECOND);
    }

    /** So many rows, or fewer. */
    int chunkRows(int wanted) {
        return (int) Math.max(1, Math.min(wanted, options.rowsPerSecond() / CHUNKS_PER_SECOND));
    }

    /** How long the next rows must wait; 0 or less once they are due. */
    synchronized long remainingNanos() {
        return dueAt - System.nanoTime();
    }

    /** Counts one row of a long SELECT, and waits if that is well ahead of the limits. */
    void awaitTurn(long bytes) {
        if (options.rowsPerSecond() != SnapshotOptions.UNLIMITED
                || options.bytesPerSecond() != SnapshotOptions.UNLIMITED) {
            // Rows are counted as if asked for a little earlier, so that time lost in waking up is made good.
            charge(System.nanoTime() - SLACK_NANOS, 1, bytes);
            LockSupport.parkNanos(remainingNanos());
        }
    }

    /** Counts rows that were asked for at this time of {@link System#nanoTime}. */
    synchronized void charge(long askedAt, long rows, long bytes) {
        double seconds = Math.max((double) rows / options.rowsPerSecond(), (double) bytes / options.bytesPerSecond());
        dueAt += Math.max(0, askedAt - dueAt) + (long) (seconds * TimeUnit.SECONDS.toNanos(1));
    }
}
