package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.engine.rules.Rules;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a {@link ChangePipeline} gets its changes. */
public interface ChangeInput {
    /** The stream that goes on from a checkpoint. {@code resumeAt} is null if there is none yet. */
    ChangeStream open(@Nullable Position resumeAt, Checkpoint checkpoint, SinkRules rules);

    default Rules rules() {
        return Rules.NONE;
    }

    /** Whether the stream ends by itself. Whoever waits for that would rather hear at once that the server is down. */
    boolean ends();

    /** Whether a server that is down before the first connection is waited for. */
    default boolean waitsAtStart() {
        return !ends();
    }

    /** As {@link SnapshotOptions#whenStale}. */
    default boolean copiesStaleTables() {
        return false;
    }

    /** As {@link SnapshotOptions#whenPurged}. */
    default boolean startsOverWhenPurged() {
        return false;
    }

    /** The changes that a server commits. */
    record Server(
            Source source,
            ServerGroup servers,
            Selection selection,
            Rules rules,
            Start start,
            boolean ends,
            SnapshotRequests snapshots)
            implements ChangeInput {
        @Override
        public ChangeStream open(@Nullable Position resumeAt, Checkpoint checkpoint, SinkRules applied) {
            return source.changes(servers, request(resumeAt, checkpoint, applied));
        }

        @Override
        public boolean copiesStaleTables() {
            return selection.snapshots().whenStale();
        }

        @Override
        public boolean startsOverWhenPurged() {
            return selection.snapshots().whenPurged();
        }

        /** Whether each server could carry on from the checkpoint. */
        public List<ServerReport> check(Checkpoint checkpoint) {
            Progress stored = Progress.in(checkpoint);
            return source.checkChanges(
                    servers,
                    request(
                            stored == null ? null : stored.position(),
                            checkpoint,
                            new AppliedRules(rules, checkpoint)));
        }

        private ChangeRequest request(@Nullable Position resumeAt, Checkpoint checkpoint, SinkRules applied) {
            Start from = Objects.requireNonNullElse(resumeAt == null ? ChosenStart.in(checkpoint) : null, start);
            return new ChangeRequest(selection.under(applied), from, resumeAt, checkpoint, ends, snapshots);
        }
    }
}
