package dev.tailrace.domain.sink;

/**
 * A sink whose acknowledgement does not survive a power failure until it is synced, such as one that appends to a
 * file. It need not sync each batch: the engine asks for that before it stores a checkpoint that covers new events,
 * which is about once a second. A {@link CheckpointingSink} is never asked.
 */
public interface SyncingSink extends ChangeSink {
    /**
     * Makes every batch that was acknowledged before this call durable. Calls come one at a time between {@link #open}
     * and {@link #close}, but on any thread, and also during a {@link #write}. Any failure stops the pipeline, and
     * leaves the checkpoint as it was.
     */
    void sync();
}
