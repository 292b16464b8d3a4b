package dev.tailrace.domain.sink;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.util.List;

/** A destination. Each gets a pipeline of its own, so it holds back no other. */
public sealed interface Sink extends AutoCloseable permits ChangeSink, GtidSink {
    /**
     * Tests that the destination can be reached and would take what is sent, without changing it or disturbing a
     * running instance. Called before {@link #open}, if at all.
     *
     * @throws TailraceException with the cause and the remedy; a {@link TransientException} if it may pass
     */
    default void check() {}

    /** The sink's own metrics. If monitoring is on, another thread calls this once, before {@link #open}. */
    default List<SinkGauge> gauges() {
        return List.of();
    }

    /** Called once, before anything is delivered. */
    default void open() {}

    /** Called once and last, even if {@link #open} failed or was never called. */
    @Override
    default void close() {}
}
