package dev.tailrace.domain.stream;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Copied rows, or a marker, that are to stay in one batch, because nothing would tell them from a repeat.
 *
 * @param rows hands them over, none yet marked as the last
 * @param entries the snapshot's state once the sink has them
 * @param stored if not null, is to be completed once a checkpoint past them is stored, so that they cannot be repeated
 */
public record SnapshotRows(
        Consumer<ChangeConsumer> rows,
        List<CheckpointEntry> entries,
        @Nullable CompletableFuture<Void> stored) implements StreamItem {
    public SnapshotRows(Consumer<ChangeConsumer> rows, List<CheckpointEntry> entries) {
        this(rows, entries, null);
    }
}
