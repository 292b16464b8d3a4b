package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.DecodeException;
import java.util.List;

/** Consecutive changes. A batch may hold many transactions, or part of a large one. Immutable. */
public interface Batch {
    /**
     * Any threads may read them at once, also after the batch is acknowledged. A repeat has the same event objects.
     * Values are decoded as they are read, so reading one may throw a {@link DecodeException}.
     */
    List<ChangeEvent> events();

    /**
     * Applied in order to the checkpoint before this batch, these give the checkpoint after it. A key may come more
     * than once, and a removal may name one that is not stored. Their number, keys and values tell a sink nothing: a
     * batch without events may carry table definitions, or an operator's edit.
     */
    List<CheckpointEntry> checkpoint();

    /**
     * Tells a repeat from a new batch, which {@code equals} does not. By default a batch is repeated as the same
     * object, so one that wraps another anew for each write must give that one's id.
     */
    default BatchId id() {
        return new BatchId(this);
    }

    /** False if the sink, once it has this batch, holds a part of a transaction whose rest is still to come. */
    default boolean endsBetweenTransactions() {
        return true;
    }
}
