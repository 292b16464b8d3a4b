package dev.tailrace.sink.kafka;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.Sink;

/**
 * Sends batches to Kafka and makes them durable, many at a time. Calls come one at a time. After a
 * {@link TransientException}, every batch since the last commit is sent again, in order.
 */
interface Committer extends AutoCloseable {
    /** As {@link Sink#check}. */
    void check();

    void send(Batch batch);

    /**
     * Returns once all that was sent is durable, and consumers can read it.
     *
     * @param whenDurable may be run before that. If the call then fails, any of its batches may come again.
     */
    void commit(Runnable whenDurable);

    @Override
    void close();
}
