package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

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
import dev.tailrace.source.core.check.ServerCheck;
import dev.tailrace.source.core.check.StartGate;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.TrailKeeper;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.event.EventType;
import dev.tailrace.source.core.group.GroupSplitter;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.history.Survey;
import dev.tailrace.source.core.hosts.Standing;
import dev.tailrace.source.core.link.ServerErrorException;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import dev.tailrace.source.core.snapshot.Agenda;
import dev.tailrace.source.core.snapshot.Weaver;
import dev.tailrace.source.core.transaction.PositionTracker;
import dev.tailrace.source.core.transaction.PreparedTransactions;
import dev.tailrace.source.core.transaction.TransactionAssembler;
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
    private final Agenda snapshots;
    private @Nullable ServerHistory history;
    private Bookmark bookmark;

    private @Nullable Position caughtUpAt;

    /** A server that is sending its log from the stream's position. */
    private record Dump(Server server, Standing standing, ServerLog log, boolean semiSynchronous) {}

    public ServerChangeStream(ServerGroup servers, ChangeRequest request) {
        this.chooser = new ServerChooser(servers, access, request.selection().tables());
        this.firstChoice = new FirstChoice(servers, request, access);
        this.servers = servers;
        this.request = request;
        this.selection = request.selection();
        this.bookmark = Bookmark.of(request);
        this.storedSkip = bookmark.skip();
        this.wasStoppedByFilter = bookmark.filterStop() != null;
        this.snapshots = new Agenda(request);
        this.prepared =
                PreparedTransactions.restore(request.checkpoint(), selection.spillFolder(), access::scanBackwards);
    }

    @Override
    public void follow(ChangeListener listener) {
        try {
            Dump dump = chooser.choose(this::checkAndStartDump);
            CommitGate commits = new CommitGate(access, dump.log(), dump.semiSynchronous());
            try (Server server = dump.server();
                    ServerWatch watch = new ServerWatch(access, dump.log(), commits, bookmark.skip(), listener);
                    HostWatch hosts =
                            new HostWatch(access, chooser, server, dump.standing(), selection.tables(), listener);
                    Weaver weaver =
                            new Weaver(snapshots, access, requireNonNull(history), dump.log(), commits, listener)) {
                listener.onServer(server.address(), server.identity());
                hosts.begin();
                if (storedSkip != null && bookmark.skip() == null) {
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
            Standing standing = firstChoice.standingOf(server);
            return choosy && (standing.isStalled() || firstChoice.isOutdone(standing))
                    ? null
                    : startDump(server, check, standing);
        } catch (ServerErrorException e) {
            throw StartGate.explain(check, e);
        }
    }

    private Dump startDump(Server server, ServerCheck check, Standing standing) {
        FilePosition end = server.endOfLog();
        if (history == null) {
            history = new ServerHistory(access, server, selection, request.checkpoint());
        }
        Survey survey = history.connected(server);
        boolean fromNow = bookmark.position() == null
                && (request.start() instanceof Start.Latest || request.start() instanceof Start.Snapshot);
        gate.admitChanges(check, request, servers.failsOver(), survey, fromNow);
        Bookmark from = bookmark.position() != null
                ? bookmark
                : bookmark.at(new StartLocator(access, server).locate(request.start(), servers));
        Resumption.Proof proof =
                new Resumption(access, server, standing, from, selection.tables()).prove(servers.failsOver());
        if (fromNow) {
            firstChoice.noteErrant(standing, proof.bookmark().trail());
        }
        Position position = requireNonNull(proof.bookmark().position());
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
        bookmark = proof.bookmark();
        firstChoice.made();
        return new Dump(server, standing, log, semiSynchronous);
    }

    private void read(
            Server server, ServerLog log, CommitGate commits, ServerWatch watch, HostWatch hosts, Weaver weaver) {
        ServerHistory tables = requireNonNull(history);
        tables.follow(log);
        PositionTracker tracker =
                new PositionTracker(requireNonNull(bookmark.position()), server.identity(), watch, tables, weaver);
        TrailKeeper trail = new TrailKeeper(
                bookmark.trail(), hosts::isErrant, server.administration().keepsEventTimes(), weaver);
        try (TransactionAssembler assembler =
                new TransactionAssembler(selection, watch, tables, prepared, tracker, trail)) {
            GroupSplitter splitter = new GroupSplitter(server.flavour().events(), assembler);
            tracker.observe(transaction -> trail.passed(transaction, splitter.firstChangeTime()));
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
            bookmark = bookmark.at(tracker.position());
        }
    }

    private boolean hasCaughtUp(ServerLog log) {
        return caughtUpAt != null && log.hasReached(caughtUpAt.file());
    }

    private void enterFile(Server server, ServerLog log, PositionTracker tracker, ChangeListener listener) {
        FileStamp stamp = new FileStamp(
                server.identity(), log.position().file(), log.fileCreated().getEpochSecond());
        bookmark = bookmark.in(stamp);
        listener.onCheckpointEntry(stamp.toEntry());
        tracker.followIntoFile();
    }

    @Override
    public void close() {
        access.close();
    }
}
