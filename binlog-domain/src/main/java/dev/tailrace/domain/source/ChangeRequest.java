package dev.tailrace.domain.source;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline asks of a server.
 *
 * @param resumeAt the stored position, or null if there is none and {@code start} applies
 * @param checkpoint the entries stored with that position; read only before the stream first returns a boundary
 * @param untilCaughtUp whether to end after what was committed at the first connection
 * @param snapshots tables to copy again
 */
public record ChangeRequest(
        Selection selection,
        Start start,
        @Nullable Position resumeAt,
        Checkpoint checkpoint,
        boolean untilCaughtUp,
        SnapshotRequests snapshots) {}
