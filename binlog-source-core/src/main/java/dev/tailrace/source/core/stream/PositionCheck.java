package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.source.core.continuity.ServerBehindException;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;

/** Takes a stream's first steps on a server, short of reading changes, and says where it would begin. */
public record PositionCheck(ServerGroup group, ChangeRequest request) {
    public Finding on(ServerAccess access, Server server) {
        ServerHistory history;
        try {
            // This reads the stored definitions and the schema file, either of which can be at fault.
            history = new ServerHistory(access, server, request.selection(), request.checkpoint());
        } catch (TailraceException e) {
            return Finding.failure("schema", e);
        }
        try {
            Position stored = request.resumeAt();
            Position position =
                    stored != null ? stored : new StartLocator(access, server).locate(request.start(), group);
            new Resumption(
                            access,
                            server,
                            HostStatus.of(server, null),
                            ResumePoint.of(request).at(position),
                            request.selection().tables())
                    .prove(group.failsOver());
            return Finding.ok(
                    ServerReport.POSITION,
                    stored != null
                            ? "The log goes on from " + stored + "."
                            : "None is stored. It would start at " + position + ".");
        } catch (TransientException e) {
            throw e; // A lost link says nothing of the position.
        } catch (ServerBehindException e) {
            // A replica among several hosts is often a moment behind the one that the sink follows.
            return group.failsOver()
                    ? Finding.warning(ServerReport.POSITION, requireNonNull(e.getMessage()), List.of())
                    : Finding.failure(ServerReport.POSITION, e);
        } catch (LogPurgedException e) {
            TailraceException failure = new StartOver(server, request.selection(), history).vet(e);
            return request.selection().snapshots().whenPurged() && failure instanceof LogPurgedException
                    ? Finding.warning(
                            ServerReport.POSITION,
                            LogPurgedException.SUMMARY
                                    + (group.failsOver() ? " If every server has, it" : " It")
                                    + " will start over with a snapshot, as snapshot-when-purged says.",
                            List.of())
                    : Finding.failure(ServerReport.POSITION, failure);
        } catch (TailraceException e) {
            return Finding.failure(ServerReport.POSITION, e);
        }
    }
}
