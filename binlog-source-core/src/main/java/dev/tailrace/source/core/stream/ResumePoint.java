package dev.tailrace.source.core.stream;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.OriginHistory;
import dev.tailrace.source.core.flavour.Replication;
import org.jspecify.annotations.Nullable;

/**
 * All that tells whether a log goes on from where a sink is.
 *
 * @param fileCreation of the last file read, if any
 * @param filterStop unless the operator has accepted it
 * @param skip the operator's, unless it has been used up in accepting a server
 */
record ResumePoint(
        @Nullable Position position,
        @Nullable FileCreation fileCreation,
        OriginHistory originHistory,
        @Nullable FilterStop filterStop,
        @Nullable Skip skip) {
    static ResumePoint of(ChangeRequest request) {
        Checkpoint checkpoint = request.checkpoint();
        return new ResumePoint(
                request.resumeAt(),
                FileCreation.in(checkpoint),
                OriginHistory.in(checkpoint),
                FilterStop.in(checkpoint),
                Skip.in(checkpoint));
    }

    ResumePoint at(Position next) {
        return new ResumePoint(next, fileCreation, originHistory, filterStop, skip);
    }

    /** The same, with the server's identity of today wherever an earlier one of it is stored. */
    ResumePoint on(Replication server) {
        return new ResumePoint(
                position != null && server.isKnownAs(position.server())
                        ? new Position(position.gtids(), position.file(), server.identity())
                        : position,
                fileCreation != null && server.isKnownAs(fileCreation.server())
                        ? new FileCreation(server.identity(), fileCreation.file(), fileCreation.created())
                        : fileCreation,
                originHistory,
                filterStop,
                skip);
    }

    /** For the next connection. */
    ResumePoint next(@Nullable Position reached, @Nullable FileCreation file, @Nullable Skip unspent) {
        return new ResumePoint(reached, file, originHistory, filterStop, unspent);
    }
}
