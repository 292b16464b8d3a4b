package dev.tailrace.domain.sink;

import dev.tailrace.domain.checkpoint.Checkpoint;

/**
 * A sink that stores {@link Batch#checkpoint} in the same commit as the batch's events, and so gets each change
 * exactly once. The engine keeps no checkpoint of its own for it, and sends batches without events to move the position.
 */
public interface CheckpointingSink extends ChangeSink {
    /** All entries stored so far, with no keys at the first start. Called once, after {@link #open}. */
    Checkpoint storedCheckpoint();
}
