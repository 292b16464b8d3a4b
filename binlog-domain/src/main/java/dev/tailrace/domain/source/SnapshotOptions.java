package dev.tailrace.domain.source;

import dev.tailrace.domain.table.TableFilter;
import org.jspecify.annotations.Nullable;

/**
 * How a sink's tables are copied.
 *
 * @param threads how many SELECTs may run at once
 * @param rowsPerSecond for all of them together; {@link #UNLIMITED} for no limit
 * @param bytesPerSecond likewise
 * @param whenStale whether to copy a table again once its rows have changed without row events
 * @param forMirror whether the sink is wrong without each copy, so that one which fails must stop it
 * @param compared if not null, the stream copies these of its tables to compare them with a mirror: whatever its
 *     checkpoint says of copies, and with no lock, even if the copy is then inexact
 * @param whenPurged whether to start over with a snapshot if the log that the sink needs is purged
 */
public record SnapshotOptions(
        int threads,
        long rowsPerSecond,
        long bytesPerSecond,
        boolean whenStale,
        boolean forMirror,
        @Nullable TableFilter compared,
        boolean whenPurged) {
    public static final long UNLIMITED = Long.MAX_VALUE;
    public static final int MAX_THREADS = 32;

    /** Encoding the rows takes about as much processor time as selecting them, and one sink uses no more than four. */
    public static final SnapshotOptions DEFAULT = new SnapshotOptions(
            Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2)),
            UNLIMITED,
            UNLIMITED,
            false,
            false);

    public SnapshotOptions(int threads, long rowsPerSecond, long bytesPerSecond, boolean whenStale, boolean forMirror) {
        this(threads, rowsPerSecond, bytesPerSecond, whenStale, forMirror, null, false);
    }

    public SnapshotOptions startingOver(boolean onPurge) {
        return new SnapshotOptions(threads, rowsPerSecond, bytesPerSecond, whenStale, forMirror, compared, onPurge);
    }

    public SnapshotOptions {
        if (threads < 1 || threads > MAX_THREADS || rowsPerSecond < 1 || bytesPerSecond < 1) {
            throw new IllegalArgumentException(
                    "A snapshot takes 1 to " + MAX_THREADS + " threads, and limits above 0.");
        }
    }
}
