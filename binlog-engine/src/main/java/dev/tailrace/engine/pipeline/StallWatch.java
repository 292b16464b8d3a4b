package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TailraceException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices a sink that blocks inside {@code write}. Such a call cannot be repeated, and is often only a slow reader of a
 * pipe, so each timeout that passes is logged and counts as one retry.
 */
final class StallWatch {
    private static final Logger LOG = LoggerFactory.getLogger(StallWatch.class);

    private final String sink;
    private final Limits limits;
    private boolean inside;
    private long enteredAt;
    private long timeoutsReported;

    StallWatch(String sink, Limits limits) {
        this.sink = sink;
        this.limits = limits;
    }

    synchronized void enter() {
        inside = true;
        enteredAt = System.nanoTime();
        timeoutsReported = 0;
    }

    synchronized void leave() {
        inside = false;
    }

    synchronized void check() {
        long blockedMillis = inside ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - enteredAt) : 0;
        long timeouts = blockedMillis / limits.ackTimeout().toMillis();
        if (timeouts > limits.retry().maxRetries()) {
            throw new TailraceException("The sink has been blocked on one batch for " + blockedMillis
                    + " ms. Check the destination, or raise ack-timeout.");
        }
        if (timeouts > timeoutsReported) {
            timeoutsReported = timeouts;
            LOG.warn("event=sink_stalled sink={} blocked_ms={}", sink, blockedMillis);
        }
    }
}
