package dev.tailrace.engine.checkpoint;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a sink has got: the engine's own entry in a checkpoint.
 *
 * @param unfinished transactions after the position that the sink has a part of. There can be several, because a new
 *     server may send others before the one that was cut off.
 */
public record Progress(Position position, List<UnfinishedTransaction> unfinished) {
    static final String KEY = "position";

    public Progress {
        unfinished = List.copyOf(unfinished);
    }

    /** Null if the checkpoint has no position yet. */
    public static @Nullable Progress in(Checkpoint checkpoint) {
        return checkpoint.keys().contains(KEY) ? ProgressFormat.decode(checkpoint.get(KEY)) : null;
    }

    public CheckpointEntry toEntry() {
        return new CheckpointEntry(KEY, ProgressFormat.encode(this));
    }
}
