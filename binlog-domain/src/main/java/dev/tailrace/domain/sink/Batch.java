package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.List;

/** Consecutive changes. A batch may hold many transactions, or part of a large one. Immutable. */
public interface Batch {
    List<ChangeEvent> events();

    /** Applied in order to the checkpoint before this batch, these give the checkpoint after it. */
    List<CheckpointEntry> checkpoint();
}
