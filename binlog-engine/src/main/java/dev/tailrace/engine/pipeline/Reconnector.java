package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.engine.monitor.SinkMeter;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** Follows a source again each time its link fails. */
final class Reconnector {
    /** A link that breaks sooner than this after connecting keeps its delay, so that the server is not hammered. */
    private static final long STEADY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Backoff backoff;
    private final StopSignal stop;
    private boolean waits;
    private OptionalLong connectedAt = OptionalLong.empty();

    /** @param waitsAtStart whether a server that is down before the first connection is waited for too */
    Reconnector(SinkMeter meter, RetryPolicy policy, StopSignal stop, boolean waitsAtStart) {
        this.waits = waitsAtStart;
        this.backoff = new Backoff(meter.name(), "reconnecting", policy, meter.reconnects(), stop);
        this.stop = stop;
    }

    synchronized void connected() {
        waits = true;
        connectedAt = OptionalLong.of(System.nanoTime());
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
        if (!waits) {
            throw failure;
        }
        if (connectedAt.isPresent() && System.nanoTime() - connectedAt.getAsLong() > STEADY_NANOS) {
            backoff.shortenDelay();
        }
        connectedAt = OptionalLong.empty();
        backoff.pauseAfter(failure);
    }
}
