package dev.tailrace.domain.source;

/** The committed changes of a group of servers, over as many connections as it takes. */
public interface ChangeStream extends AutoCloseable {
    /**
     * Connects, and calls the listener on this thread until the stream is closed or, if the request says so, has
     * caught up. Once connected it first reports the position that it starts from.
     *
     * @throws TransientException if the link fails. Calling again goes on from the last position reported, and so
     *     may repeat changes that were reported after it.
     */
    void follow(ChangeListener listener);

    /** Makes {@link #follow} return at once. Any thread may call it. */
    @Override
    void close();
}
