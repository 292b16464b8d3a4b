package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ChangeStream;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.Start;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.transaction.PositionTracker;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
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

/** Follows the committed changes of a group of servers. It holds what must outlast a connection. */
public final class ServerChangeStream implements ChangeStream {
    private final ServerAccess access = new ServerAccess();
    private final ServerChooser chooser;
    private final FirstChoice firstChoice;
    private final ServerGroup servers;
    private final StartGate gate = new StartGate();
    private final ChangeRequest request;
    private final Selection selection;
    private final PreparedTransactions prepared;

    private final @Nullable Skip storedSkip;
    private final boolean wasStoppedByFilter;
    private final SnapshotPlan snapshots;
    private @Nullable ServerHistory history;
    private ResumePoint resumePoint;

    private @Nullable Position caughtUpAt;

    /** A server that is sending its log from the stream's position. */
    private record Dump(Server server, HostStatus status, ServerLog log, boolean semiSynchronous) {}

    public ServerChangeStream(ServerGroup servers, ChangeRequest request) {
        this.chooser = new ServerChooser(servers, access, request.selection().tables());
        this.firstChoice = new FirstChoice(servers, request, access);
        this.servers = servers;
        this.request = request;
        this.selection = request.selection();
        this.resumePoint = ResumePoint.of(request);
        this.storedSkip = resumePoint.skip();
        this.wasStoppedByFilter = resumePoint.filterStop() != null;
        this.snapshots = new SnapshotPlan(request);
        this.prepared =
                PreparedTransactions.restore(request.checkpoint(), selection.spillFolder(), access::scanBackwards);
    }

    @Override
    public void follow(ChangeListener listener) {
        try {
            Dump dump = chooser.choose(this::checkAndStartDump);
            CommitGate commits = new CommitGate(access, dump.log(), dump.semiSynchronous());
            try (Server server = dump.server();
                    ServerWatch watch = new ServerWatch(access, dump.log(), commits, resumePoint.skip(), listener);
                    HostWatch hosts =
                            new HostWatch(access, chooser, server, dump.status(), selection.tables(), listener);
                    SnapshotMerger weaver = new SnapshotMerger(
                            snapshots, access, requireNonNull(history), dump.log(), commits, listener)) {
                listener.onServer(server.address(), server.identity());
                hosts.begin();
                if (storedSkip != null && resumePoint.skip() == null) {
                    listener.onCheckpointEntry(storedSkip.toRemoval());
                }
                if (wasStoppedByFilter) {
                    listener.onCheckpointEntry(FilterStop.removal());
                }
                read(server, dump.log(), commits, watch, hosts, weaver);
            }
        } catch (TailraceException e) {
            if (!access.isClosed()) {
                throw e;
            }
        } finally {
            if (access.isClosed()) {
                prepared.close();
            }
        }
    }

    private @Nullable Dump checkAndStartDump(Server server, boolean choosy) {
        ServerCheck check = new ServerCheck(server);
        gate.admitReader(check);
        try {
            HostStatus status = firstChoice.standingOf(server);
            return choosy && (status.isStalled() || firstChoice.isOutdone(status))
                    ? null
                    : startDump(server, check, status);
        } catch (ServerErrorException e) {
            throw StartGate.explain(check, e);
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
        boolean semiSynchronous = CommitGate.isSemiSynchronous(server);
        ServerLog log = skipped == null
                ? server.logFrom(position.file(), selection.originalSql())
                : server.logAfter(skipped, selection.originalSql());
        // Only the server's answer shows that it accepts the position, which only then may be stored.
        log.awaitFile();
        resumePoint = proof.resumePoint();
        firstChoice.made();
        return new Dump(server, status, log, semiSynchronous);
    }

    private void read(
            Server server,
            ServerLog log,
            CommitGate commits,
            ServerWatch watch,
            HostWatch hosts,
            SnapshotMerger weaver) {
        ServerHistory tables = requireNonNull(history);
        tables.follow(log);
        PositionTracker tracker =
                new PositionTracker(requireNonNull(resumePoint.position()), server.identity(), watch, tables, weaver);
        OriginRecorder originHistory = new OriginRecorder(
                resumePoint.originHistory(),
                hosts::isErrant,
                server.administration().keepsEventTimes(),
                weaver);
        try (TransactionAssembler assembler =
                new TransactionAssembler(selection, watch, tables, prepared, tracker, originHistory)) {
            GroupSplitter splitter = new GroupSplitter(server.flavour().events(), assembler);
            tracker.observe(transaction -> originHistory.passed(transaction, splitter.firstChangeTime()));
            enterFile(server, log, tracker, weaver);
            while (!(splitter.betweenGroups() && hasCaughtUp(log) && weaver.isIdle())) {
                if (splitter.betweenGroups() && weaver.step(tracker)) {
                    continue;
                }
                boolean drained = !log.ready();
                if (drained) {
                    if (tables.holdsSeed() && splitter.betweenGroups()) {
                        tables.reached(log.position());
                        tracker.report();
                    }
                    weaver.onIdle();
                }
                if (splitter.betweenGroups()) {
                    hosts.look(drained, tracker);
                }
                Event event = log.passNextTo(splitter);
                commits.onEvent(event);
                int type = event.type();
                if (type == EventType.FORMAT_DESCRIPTION && splitter.betweenGroups()) {
                    enterFile(server, log, tracker, weaver);
                } else if (type == EventType.HEARTBEAT && !log.ready()) {
                    watch.onHeartbeat();
                }
            }
            if (tables.holdsSeed()) {
                tables.standsAt(log.position());
                tracker.report();
            }
        } finally {
            resumePoint = resumePoint.at(tracker.position());
        }
    }

    private boolean hasCaughtUp(ServerLog log) {
        return caughtUpAt != null && log.hasReached(caughtUpAt.file());
    }

    private void enterFile(Server server, ServerLog log, PositionTracker tracker, ChangeListener listener) {
        FileStamp stamp = new FileStamp(
                server.identity(), log.position().file(), log.fileCreated().getEpochSecond());
        resumePoint = resumePoint.in(stamp);
        listener.onCheckpointEntry(stamp.toEntry());
        tracker.followIntoFile();
    }

    @Override
    public void close() {
        access.close();
    }
}
