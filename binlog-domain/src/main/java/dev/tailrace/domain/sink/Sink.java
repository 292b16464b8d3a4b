package dev.tailrace.domain.sink;

/** A destination. Each gets a pipeline of its own, so it holds back no other. */
public sealed interface Sink extends AutoCloseable permits ChangeSink, GtidSink {
    /** Called once, before anything is delivered. */
    default void open() {}

    /** Called once and last, even if {@link #open} failed. */
    @Override
    default void close() {}
}
