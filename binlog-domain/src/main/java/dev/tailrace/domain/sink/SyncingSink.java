package dev.tailrace.domain.sink;

/**
 * A sink whose acknowledgement is not final until it is synced, such as one that appends to a
 * file. It need not sync each batch: the engine asks for that before it stores a checkpoint that covers new events,
 * which is about once a second. A {@link CheckpointingSink} is never asked.
 */
public interface SyncingSink extends ChangeSink {
    /**
     * Makes every batch that was acknowledged before this call durable. Calls come one at a time between {@link #open}
     * and {@link #close}, but on any thread, and also during a {@link #write}. A failure leaves the checkpoint as it was, and stops
     * the pipeline.
     *
     * @throws TransientException to be asked again a second later instead. A failed fsync is not such a failure,
     *     because the next one can succeed without the data.
     */
    void sync();
}
