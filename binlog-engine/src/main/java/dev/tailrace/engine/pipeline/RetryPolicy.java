package dev.tailrace.engine.pipeline;

import java.time.Duration;

/**
 * How to wait out a failure that may pass. The delay doubles from a tenth of a second.
 *
 * @param maxRetries how many retries in a row may fail
 */
public record RetryPolicy(long maxRetries, Duration maxDelay) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** Short, so that a server which is back is soon followed again. */
    public static final RetryPolicy RECONNECTING = new RetryPolicy(UNLIMITED, Duration.ofSeconds(2));

    static final RetryPolicy REDELIVERING = new RetryPolicy(UNLIMITED, Duration.ofSeconds(30));
}
