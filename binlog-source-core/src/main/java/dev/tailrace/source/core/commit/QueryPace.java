package dev.tailrace.source.core.commit;

/** Decides when the next confirming query may go out. Times are those of {@link System#nanoTime}. */
public final class QueryPace {
    /** At most 2,000 queries a second. */
    public static final long SHORTEST_PERIOD = 500_000;

    static final long LONGEST_BACKOFF = 20_000_000;

    private long due;
    private long lastDuration;
    private long stuckSince;
    private boolean stuck;

    public QueryPace(long now) {
        due = now;
    }

    /** How long the next query must still wait; 0 or less once it is due. */
    public long remaining(long now) {
        return due - now;
    }

    public void answered(long sent, long now, boolean progress) {
        if (!progress && !stuck) {
            stuckSince = sent;
        }
        stuck = !progress;
        // A commit that has been held for long is asked about less often, which adds at most an eighth to its delay.
        long backoff = stuck ? Math.min((now - stuckSince) / 8, LONGEST_BACKOFF) : 0;
        // MySQL blocks commits while it prints its set, so queries that are all slow get an equal rest. One is just
        // noise.
        long duration = now - sent;
        long rest = Math.min(duration, lastDuration);
        lastDuration = duration;
        due = sent + Math.max(SHORTEST_PERIOD, duration + Math.max(backoff, rest));
    }
}
