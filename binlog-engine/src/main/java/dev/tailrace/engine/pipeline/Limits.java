package dev.tailrace.engine.pipeline;

import java.time.Duration;

/**
 * The bounds of a {@link ChangePipeline}.
 *
 * @param maxBytesInFlight memory for the changes that were read and are not yet acknowledged
 * @param ackTimeout how long the sink may take over one batch
 * @param stopTimeout how long a stop waits for the batches that the sink already has
 */
public record Limits(
        long maxBytesInFlight, Duration ackTimeout, Duration stopTimeout, RetryPolicy retry, RetryPolicy reconnect) {
    public static final Limits DEFAULT = new Limits(
            4 << 20, Duration.ofMinutes(5), Duration.ofSeconds(5), RetryPolicy.REDELIVERING, RetryPolicy.RECONNECTING);

    /** For a reader who may pause for as long as they like. */
    public static Limits patient(long maxBytesInFlight, RetryPolicy reconnect) {
        return new Limits(maxBytesInFlight, Duration.ofDays(36_500), DEFAULT.stopTimeout, DEFAULT.retry, reconnect);
    }

    /** Several batches fit, so that the reader fills one while the sink works on another. */
    long batchBytes() {
        return maxBytesInFlight / 8;
    }
}
