package dev.tailrace.engine.monitor;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.HeadProbe;
import dev.tailrace.domain.source.LogHead;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.thread.Daemons;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one server's log ends. A stalled sink's reader is held back and learns nothing new, so the server is asked
 * separately: only when someone looks, at most once a second, and on a thread that ends when nobody has for a while.
 */
public final class HeadWatch {
    private static final Logger LOG = LoggerFactory.getLogger(HeadWatch.class);
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long LINGER_NANOS = TimeUnit.MINUTES.toNanos(2);

    /** @param seenAt when the answer came, as {@link System#nanoTime} gives it */
    record Sighting(LogHead head, long seenAt) {}

    private final String address;
    private final HeadProbe probe;

    private @Nullable Sighting latest;
    private long answeredAt = System.nanoTime() - FRESH_NANOS;
    private long askedAt;
    private boolean asking;
    private boolean running;
    private boolean closed;
    private String expected = "";
    private boolean reconnect;
    private volatile @Nullable Trouble trouble;

    HeadWatch(String address, HeadProbe probe) {
        this.address = address;
        this.probe = probe;
    }

    /** Asks once how many transactions the server has after a position. NaN if it does not say in a few seconds. */
    public static double transactionsAfter(Position position, Source source, ServerSettings server) {
        HeadWatch watch = new HeadWatch(server.address(), source.head(server));
        try {
            return watch.head()
                    .map(LogHead::position)
                    .map(end -> position.hasReached(end) ? 0 : Distance.inTransactions(position, end))
                    .orElse(Double.NaN);
        } finally {
            watch.close();
        }
    }

    public String address() {
        return address;
    }

    /** Empty if the server does not answer. It may wait a few seconds. */
    public Optional<LogHead> head() {
        return Optional.ofNullable(sighting()).map(Sighting::head);
    }

    /** Why the latest question that has ended went unanswered, if it did. */
    public Optional<Trouble> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** A proxy may have moved on to another server, and left our connection with the old one. */
    synchronized void expect(String identity) {
        if (!identity.isEmpty() && !identity.equals(expected)) {
            reconnect |= !expected.isEmpty();
            expected = identity;
        }
    }

    /** Asks if the latest answer is stale, and does not wait. */
    synchronized void refresh() {
        if (!asking && !closed && System.nanoTime() - answeredAt >= FRESH_NANOS) {
            ask();
        }
    }

    synchronized @Nullable Sighting sighting() {
        refresh();
        awaitWhile(true, askedAt + PATIENCE_NANOS);
        return asking || closed ? null : latest;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void ask() {
        asking = true;
        askedAt = System.nanoTime();
        notifyAll();
        if (!running) {
            running = true;
            Daemons.start("tailrace-head", this::answerQuestions);
        }
    }

    private void answerQuestions() {
        while (awaitQuestion()) {
            LogHead head = null;
            try {
                head = probe.ask();
                trouble = null;
            } catch (RuntimeException e) {
                // The pipelines report an outage, and this would repeat it for each scrape.
                LOG.debug("event=head_unknown server={} cause=\"{}\"", address, e.getMessage());
                trouble = Trouble.of("The server cannot be asked where its log ends.", e);
                probe.close();
            }
            answer(head);
        }
    }

    private synchronized boolean awaitQuestion() {
        awaitWhile(false, System.nanoTime() + LINGER_NANOS);
        running = asking && !closed;
        if (reconnect || !running) {
            reconnect = false;
            probe.close();
        }
        return running;
    }

    private synchronized void answer(@Nullable LogHead head) {
        answeredAt = System.nanoTime();
        latest = head == null ? null : new Sighting(head, answeredAt);
        asking = false;
        notifyAll();
    }

    private void awaitWhile(boolean isAsking, long deadline) {
        try {
            while (asking == isAsking && !closed && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
