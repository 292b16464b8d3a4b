package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TransientException;

/** Follows a source again each time its link fails. */
final class Reconnector {
    private final Backoff backoff;
    private final StopSignal stop;
    private boolean reachable;

    Reconnector(String sink, RetryPolicy policy, PipelineMetrics metrics, StopSignal stop) {
        this.backoff = new Backoff(sink, "reconnecting", policy, metrics.reconnects(), stop);
        this.stop = stop;
    }

    /** The settings are known to work. Until then a failure is more likely a typing error, and is not waited out. */
    synchronized void connected() {
        reachable = true;
        backoff.succeeded();
    }

    /** Returns once the connection ends normally, or at a stop. */
    void keepRunning(Runnable connection) {
        while (!stop.isRaised()) {
            try {
                connection.run();
                return;
            } catch (TransientException e) {
                if (!stop.isRaised()) {
                    pauseAfter(e);
                }
            }
        }
    }

    private synchronized void pauseAfter(TransientException failure) {
        if (!reachable) {
            throw failure;
        }
        backoff.pauseAfter(failure);
    }
}
