package dev.tailrace.engine.monitor;

import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.monitor.HeadWatch.Sighting;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Works out one sink's lag. Its age in seconds is the largest of five times, none of which compares two machines'
 * clocks, and none of which runs while a connected sink has everything:
 *
 * <ul>
 *   <li>since the oldest unacknowledged transaction was committed, by the server's clock;
 *   <li>since that transaction was read, in case its stamp is wrong;
 *   <li>since the server's log was first seen to end past the sink's position, for what has not been read yet;
 *   <li>since the link went down, because anything may have been committed meanwhile;
 *   <li>since the server stopped getting its source's changes, for the same reason.
 * </ul>
 *
 * <p>A replica keeps its source's stamps, so the first includes the replica's own delay.
 */
final class LagGauge {
    private static final int MAX_SIGHTINGS = 64;

    private final SinkMeter meter;
    /** Ends of the log that the sink has yet to reach, oldest first. */
    private final List<Sighting> ahead = new ArrayList<>();

    LagGauge(SinkMeter meter) {
        this.meter = meter;
    }

    /** @param latest null if the server does not answer */
    synchronized Lag measure(@Nullable Sighting latest, long now) {
        // In this order: the end of the log counts only if nothing that was read before it still waits.
        Position endOfLog = meter.endOfLog;
        UnacknowledgedChanges.Mark oldest = meter.backlog.oldest();
        Position position = meter.position;
        OptionalLong downSince = meter.link.downSince();
        ServerStall.Spell stall = meter.serverStall.current();

        if (latest != null) {
            remember(latest);
        }
        forgetReached(position);
        forgetReached(oldest == null ? endOfLog : null);

        double seconds = latest == null ? Double.NaN : 0;
        if (oldest != null) {
            seconds = atLeast(seconds, now - oldest.readAt());
            seconds = latest == null ? seconds : Math.max(seconds, sinceCommit(oldest, latest));
        }
        if (!ahead.isEmpty()) {
            seconds = atLeast(seconds, now - ahead.get(0).seenAt());
        }
        if (downSince.isPresent()) {
            seconds = atLeast(seconds, now - downSince.getAsLong());
        }
        if (stall != null) {
            seconds = atLeast(seconds, now - stall.since());
        }
        if (latest == null || position == null || stall != null) {
            return new Lag(seconds, Double.NaN);
        }
        if (ahead.isEmpty() && oldest != null) {
            // Snapshot rows wait without moving the position, and the log may have grown since the server was asked.
            return new Lag(seconds, 1);
        }
        if (ahead.isEmpty()) {
            // Only a connection proves that the position belongs to this log, which may have been reset.
            return new Lag(seconds, downSince.isPresent() ? Double.NaN : 0);
        }
        return new Lag(seconds, Distance.inTransactions(position, latest.head().position()));
    }

    private void remember(Sighting latest) {
        Position end = latest.head().position();
        // What another server had, or this one before a reset, may never arrive.
        ahead.removeIf(earlier -> !end.hasReached(earlier.head().position()));
        if (!ahead.isEmpty() && ahead.get(ahead.size() - 1).head().position().equals(end)) {
            return;
        }
        if (ahead.size() == MAX_SIGHTINGS) {
            for (int i = MAX_SIGHTINGS - 1; i > 0; i -= 2) {
                ahead.remove(i);
            }
        }
        ahead.add(latest);
    }

    private void forgetReached(@Nullable Position reached) {
        if (reached != null) {
            ahead.removeIf(sighting -> reached.hasReached(sighting.head().position()));
        }
    }

    /** A stamp is cut to the second, so the commit may have come up to a second later. */
    private static double sinceCommit(UnacknowledgedChanges.Mark oldest, Sighting latest) {
        return latest.head().clock().toEpochMilli() / 1e3 - oldest.commitTime() - 1;
    }

    /** In whole milliseconds, rounded up so that 0 always means level. */
    private static double atLeast(double seconds, long nanos) {
        double other = Math.ceil(Math.max(1, nanos) / 1e6) / 1e3;
        return seconds > other ? seconds : other;
    }
}
