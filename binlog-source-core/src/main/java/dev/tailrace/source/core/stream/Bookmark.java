package dev.tailrace.source.core.stream;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.Trail;
import org.jspecify.annotations.Nullable;

/**
 * All that tells whether a log goes on from where a sink is.
 *
 * @param stamp of the last file read, if any
 * @param filterStop unless the operator has accepted it
 * @param skip the operator's, unless it has been used up in accepting a server
 */
record Bookmark(
        @Nullable Position position,
        @Nullable FileStamp stamp,
        Trail trail,
        @Nullable FilterStop filterStop,
        @Nullable Skip skip) {
    static Bookmark of(ChangeRequest request) {
        Checkpoint checkpoint = request.checkpoint();
        return new Bookmark(
                request.resumeAt(),
                FileStamp.in(checkpoint),
                Trail.in(checkpoint),
                FilterStop.in(checkpoint),
                Skip.in(checkpoint));
    }

    Bookmark at(Position next) {
        return new Bookmark(next, stamp, trail, filterStop, skip);
    }

    Bookmark in(FileStamp file) {
        return new Bookmark(position, file, trail, filterStop, skip);
    }
}
