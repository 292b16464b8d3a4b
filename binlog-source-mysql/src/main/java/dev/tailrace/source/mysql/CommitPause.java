package dev.tailrace.source.mysql;

import dev.tailrace.source.core.link.Connection;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Tells when all that has been logged is committed, on a server without GTIDs, which does not say so itself. Two
 * things hold a logged transaction back on purpose: the group commit delay, then a semi-synchronous wait. This sits
 * out the one, sees the other end, and pauses after each for the work that follows it.
 */
final class CommitPause implements BooleanSupplier {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Connection connection;
    private long due;
    private boolean acknowledged;

    CommitPause(Connection connection) {
        this.connection = connection;
        String delay = connection
                .show("GLOBAL VARIABLES LIKE 'binlog_group_commit_sync_delay'")
                .getOrDefault("binlog_group_commit_sync_delay", "0");
        due = System.nanoTime() + TimeUnit.MICROSECONDS.toNanos(Long.parseLong(delay)) + PAUSE_NANOS;
    }

    @Override
    public boolean getAsBoolean() {
        // Asked each time, so that a closed connection ends the wait.
        long asked = System.nanoTime();
        boolean waiting = !connection.show("GLOBAL STATUS LIKE 'Rpl_semi_sync_%_wait_sessions'").values().stream()
                .allMatch("0"::equals);
        if (asked - due < 0) {
            return false;
        }
        if (!acknowledged && !waiting) {
            acknowledged = true;
            due = System.nanoTime() + PAUSE_NANOS;
            return false;
        }
        return acknowledged;
    }
}
