package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;

/**
 * Finds out that all before a position is committed, without relying on the snapshot position.
 *
 * <p>Groups of transactions pass from the log's lock to the semi-synchronous wait to the commit, one at a time and in
 * order. Asking for the end of the log takes the first of these locks, so afterwards at most one group before that end
 * is uncommitted. It is done once another group has been counted. On an idle server none will be; but outside a
 * semi-synchronous wait, that group is only a few instructions from its commit, and a short pause covers them.
 */
final class CommitBarrier {
    static final long PAUSE_NANOS = 50_000_000;

    private final FilePosition end;
    private long groupsAtFirst = -1;
    private boolean quiet;
    private long quietSince;

    CommitBarrier(FilePosition endOfLog) {
        end = endOfLog;
    }

    FilePosition end() {
        return end;
    }

    /** @param sent when the status was asked for, and {@code received} when it came */
    boolean isPassed(CommitStatus status, long sent, long received) {
        if (groupsAtFirst < 0) {
            groupsAtFirst = status.groupCommits();
        }
        if (!quiet) {
            quietSince = received;
        }
        quiet = !status.semiSyncWait();
        return status.groupCommits() > groupsAtFirst || (quiet && sent - quietSince >= PAUSE_NANOS);
    }
}
