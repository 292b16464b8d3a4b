package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.source.core.check.ServerCheck;
import dev.tailrace.source.core.check.StartGate;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.OriginRecorder;
import dev.tailrace.source.core.history.CatalogueScan;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import dev.tailrace.source.core.snapshot.SnapshotMerger;
import dev.tailrace.source.core.snapshot.SnapshotPlan;
import org.jspecify.annotations.Nullable;

/** Connects to a server of a group that continues the log so far. It holds what must outlast a connection. */
public final class ServerChangeStream implements ChangeStream {
    private final ServerAccess access;
    private final ServerChooser chooser;
    private final FirstChoice firstChoice;
    private final ServerGroup servers;
    private final StartGate gate = new StartGate();
    private final ChangeRequest request;
    private final Selection selection;
    private final PreparedTransactions prepared;

    private final boolean wasStoppedByFilter;
    private final SnapshotPlan snapshots;
    private @Nullable ServerHistory history;
    private ResumePoint resumePoint;

    private @Nullable Position caughtUpAt;

    private @Nullable PositionTracker lastTracker;

    public ServerChangeStream(ServerAccess access, ServerGroup servers, ChangeRequest request) {
        this.access = access;
        this.chooser = new ServerChooser(servers, access, request.selection().tables());
        this.firstChoice = new FirstChoice(servers, request, access);
        this.servers = servers;
        this.request = request;
        this.selection = request.selection();
        this.resumePoint = ResumePoint.of(request);

        this.wasStoppedByFilter = resumePoint.filterStop() != null;
        this.snapshots = new SnapshotPlan(request);
        this.prepared = PreparedTransactions.restore(request.checkpoint(), selection, access::scanBackwards);
    }

    @Override
    public Reading connect(@Nullable Position from, @Nullable Skip skip) {
        resumePoint = resumePoint.next(
                from, lastTracker == null ? resumePoint.fileCreation() : lastTracker.fileCreation(), skip);
        Dump dump = chooser.choose(this::checkAndStartDump);
        Server server = dump.server();
        ServerHistory tables = requireNonNull(history);
        tables.follow(dump.log());
        prepared.dropUnstored();

        CommitGate commits = new CommitGate(access, dump.log(), dump.semiSynchronous());
        HostWatch hosts = new HostWatch(access, chooser, server, dump.status(), selection.tables());
        OriginRecorder origins = new OriginRecorder(
                resumePoint.originHistory(),
                hosts::isErrant,
                server.administration().keepsEventTimes(),
                dump.status().node());
        lastTracker = new PositionTracker(
                requireNonNull(resumePoint.position()), server.identity(), tables, prepared, origins);
        if (wasStoppedByFilter) {
            lastTracker.store(FilterStop.removal());
        }
        boolean usedSkip = skip != null && resumePoint.skip() == null;
        return new Reading(
                new ServerReader(
                        new ServerReader.Context(access, selection, tables, prepared),
                        dump,
                        commits,
                        hosts,
                        lastTracker,
                        new StreamItem.Connected(server.address(), server.identity(), usedSkip)),
                new SnapshotMerger(snapshots, selection, access, tables, commits, server.version()));
    }

    private @Nullable Dump checkAndStartDump(Server server, boolean choosy) {
        ServerCheck check = new ServerCheck(server);
        gate.admitReader(check);
        try {
            HostStatus status = firstChoice.statusOf(server);
            return choosy && (status.isStalled() || firstChoice.isOutdone(status))
                    ? null
                    : startDump(server, check, status);
        } catch (ServerErrorException e) {
            throw StartGate.explain(check, e);
        } catch (LogPurgedException e) {
            throw new StartOver(server, selection, requireNonNull(history)).vet(e);
        }
    }

    private Dump startDump(Server server, ServerCheck check, HostStatus status) {
        FilePosition end = server.endOfLog();
        if (history == null) {
            history = new ServerHistory(access, server, selection, request.checkpoint());
        }
        CatalogueScan scan = history.connected(server);
        boolean fromNow = resumePoint.position() == null
                && (request.start() instanceof Start.Latest || request.start() instanceof Start.Snapshot);
        gate.admitChanges(check, request, servers.failsOver(), scan, fromNow);
        ResumePoint from = resumePoint.position() != null
                ? resumePoint
                : resumePoint.at(new StartLocator(access, server).locate(request.start(), servers));
        Resumption.Proof proof =
                new Resumption(access, server, status, from, selection.tables()).prove(servers.failsOver());
        if (fromNow) {
            firstChoice.noteErrant(status, proof.resumePoint().originHistory());
        }
        Position position = requireNonNull(proof.resumePoint().position());
        GtidPosition skipped = proof.skipped();
        if (position.server().equals(server.identity())) {
            history.standsAt(position.file());
        }
        if (request.untilCaughtUp()
                && (caughtUpAt == null || !caughtUpAt.server().equals(server.identity()))) {
            caughtUpAt = new Position(null, end, server.identity());
        }
        FilePosition rulesNameTablesAt = selection.rules().areNew() ? admitNewRules(server, check, history) : null;
        boolean semiSynchronous = CommitGate.isSemiSynchronous(server);
        ServerLog log = skipped == null
                ? server.logFrom(position.file(), selection.originalSql())
                : server.logAfter(skipped, selection.originalSql());
        // Only the server's answer shows that it accepts the position, which only then may be stored.
        log.awaitFile();
        if (rulesNameTablesAt != null && selection.rules().keepSecrets()) {
            selection.rules().anticipate(history.renamings(log.position(), rulesNameTablesAt), history::knownRows);
        }
        resumePoint = proof.resumePoint();
        firstChoice.made();
        return new Dump(server, status, log, semiSynchronous, caughtUpAt == null ? null : caughtUpAt.file());
    }

    /** Once the position is fixed, so that any renaming since then is in the log. Returns where that ends. */
    private FilePosition admitNewRules(Server server, ServerCheck check, ServerHistory tables) {
        CatalogueScan today = CatalogueScan.of(server, selection.tables());
        gate.admitRules(check, selection, today);
        if (request.resumeAt() != null) {
            snapshots.planOutdated(tables.tableNames());
            snapshots.planOutdated(today.schema().tableNames());
        }
        return server.endOfLog();
    }

    @Override
    public void cancel() {
        access.close();
    }

    @Override
    public void close() {
        try (prepared) {
            cancel();
        }
    }
}
