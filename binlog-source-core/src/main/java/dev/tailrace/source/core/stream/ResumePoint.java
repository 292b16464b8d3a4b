package dev.tailrace.source.core.stream;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.OriginHistory;
import org.jspecify.annotations.Nullable;

/**
 * All that tells whether a log goes on from where a sink is.
 *
 * @param stamp of the last file read, if any
 * @param filterStop unless the operator has accepted it
 * @param skip the operator's, unless it has been used up in accepting a server
 */
record ResumePoint(
        @Nullable Position position,
        @Nullable FileStamp stamp,
        OriginHistory originHistory,
        @Nullable FilterStop filterStop,
        @Nullable Skip skip) {
    static ResumePoint of(ChangeRequest request) {
        Checkpoint checkpoint = request.checkpoint();
        return new ResumePoint(
                request.resumeAt(),
                FileStamp.in(checkpoint),
                OriginHistory.in(checkpoint),
                FilterStop.in(checkpoint),
                Skip.in(checkpoint));
    }

    ResumePoint at(Position next) {
        return new ResumePoint(next, stamp, originHistory, filterStop, skip);
    }

    /** For the next connection. */
    ResumePoint next(@Nullable Position reached, @Nullable FileStamp file, @Nullable Skip unspent) {
        return new ResumePoint(reached, file, originHistory, filterStop, unspent);
    }
}
