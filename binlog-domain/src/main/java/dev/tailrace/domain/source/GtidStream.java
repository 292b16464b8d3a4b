package dev.tailrace.domain.source;

/** The readable GTIDs of one server. */
public interface GtidStream extends AutoCloseable {
    /**
     * Connects and calls the listener, one call at a time, until the stream is closed.
     *
     * @throws TransientException if the link fails, after {@link GtidListener#onUnavailable}; call again to start
     *     afresh
     */
    void follow(GtidListener listener);

    /** Makes {@link #follow} return at once. Any thread may call it. */
    @Override
    void close();
}
