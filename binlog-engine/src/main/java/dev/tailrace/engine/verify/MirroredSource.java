package dev.tailrace.engine.verify;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.MirrorReader;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.HeadProbe;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.engine.rules.Rules;
import java.time.Duration;
import java.util.List;

/**
 * A mirror and the source that feeds it.
 *
 * @param selection the sink's own, with a spill folder that this process may use
 * @param patience how long to wait for a mirror that makes no progress
 */
public record MirroredSource(
        Source source, ServerGroup servers, Selection selection, Rules rules, MirrorReader reader, Duration patience) {
    /** A stream from the mirror's checkpoint, which also copies these tables. */
    ChangeStream open(Checkpoint checkpoint, Position from, TableFilter tables, AppliedRules applied) {
        SnapshotOptions own = selection.snapshots();
        Selection comparing = new Selection(
                selection.tables(),
                Selection.Statements.DELIVER,
                false,
                selection.schemaFile(),
                selection.spillFolder(),
                new SnapshotOptions(
                        own.threads(), own.rowsPerSecond(), own.bytesPerSecond(), false, false, tables, false),
                applied);
        // Under the sink's own id, the server would drop the sink's connection.
        List<ServerSettings> members = servers.members().stream()
                .map(member -> member.withServerId(ServerSettings.randomServerId()))
                .toList();
        return source.changes(
                new ServerGroup(members, servers.catchUpTimeout()),
                new ChangeRequest(comparing, new Start.Latest(), from, checkpoint, false, SnapshotRequests.NONE));
    }

    Position endOf(ServerSettings server) {
        try (HeadProbe probe = source.head(server)) {
            return probe.ask().position();
        }
    }
}
