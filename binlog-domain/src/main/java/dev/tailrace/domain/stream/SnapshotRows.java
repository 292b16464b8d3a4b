package dev.tailrace.domain.stream;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.List;
import java.util.function.Consumer;

/**
 * Copied rows, or a marker, that are to stay in one batch, because nothing would tell them from a repeat.
 *
 * @param rows hands them over, none yet marked as the last
 * @param entries the snapshot's state once the sink has them
 */
public record SnapshotRows(Consumer<ChangeConsumer> rows, List<CheckpointEntry> entries) implements StreamItem {}
