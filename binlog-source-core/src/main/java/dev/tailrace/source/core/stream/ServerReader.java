package dev.tailrace.source.core.stream;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.stream.StreamItem.CaughtUp;
import dev.tailrace.domain.stream.StreamItem.EndOfLog;
import dev.tailrace.domain.stream.StreamItem.Idle;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.transaction.PreparedTransactions;
import dev.tailrace.format.transaction.TransactionAssembler;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one connection's log: events go to the splitter and the assembler, and transactions come out. */
final class ServerReader implements LogReader {
    private final ServerAccess access;
    private final Server server;
    private final ServerLog log;
    private final ServerHistory history;
    private final PreparedTransactions prepared;
    private final CommitGate commits;
    private final HostWatch hosts;
    private final PositionTracker tracker;
    private final IdleLogCheck idleLog;
    private final TransactionAssembler assembler;
    private final GroupSplitter splitter;

    private final Deque<StreamItem> due = new ArrayDeque<>();
    private @Nullable FilePosition stopAt;
    private boolean saidIdle;

    /** Thrown once the boundary that records it has been returned. */
    private @Nullable TailraceException failure;

    /** What a reader works with that outlasts its connection. */
    record Context(ServerAccess access, Selection selection, ServerHistory history, PreparedTransactions prepared) {}

    ServerReader(
            Context context,
            Dump dump,
            CommitGate commits,
            HostWatch hosts,
            PositionTracker tracker,
            StreamItem.Connected connected) {
        this.commits = commits;
        this.hosts = hosts;
        this.tracker = tracker;
        access = context.access();
        history = context.history();
        prepared = context.prepared();
        server = dump.server();
        log = dump.log();
        stopAt = dump.stopAt();
        idleLog = new IdleLogCheck(access);
        assembler =
                new TransactionAssembler(context.selection(), history, prepared, log::writer, ServerReader::wayPast);
        splitter = new GroupSplitter(server.flavour().events(), assembler);

        due.add(connected);
        announce(hosts.begin());
        due.add(tracker.enterFile(log.position(), log.fileCreated()));
    }

    @Override
    public StreamItem next() {
        while (due.isEmpty()) {
            Transaction ended = assembler.ended();
            if (ended != null) {
                release(ended);
            } else if (failure != null) {
                throw failure;
            } else if (!hasNews()) {
                readEvent();
            }
        }
        return prepared.hasChunksAhead() ? tracker.stay() : due.remove();
    }

    /** Looks for what has to be said before the next event, which may be long in coming. */
    private boolean hasNews() {
        boolean between = splitter.betweenGroups();
        if (between && stopAt != null && log.hasReached(stopAt)) {
            stopAt = null;
            settleHistory(history::standsAt);
            due.add(new CaughtUp());
            return true;
        }
        boolean drained = !log.ready();
        if (drained && !saidIdle) {
            saidIdle = true;
            if (between) {
                settleHistory(history::reached);
            }
            due.add(new Idle());
        } else if (between && hosts.look(drained)) {
            actOnHosts(drained);
        }
        return !due.isEmpty();
    }

    private void readEvent() {
        saidIdle = false;
        Event event = log.passNextTo(splitter);
        commits.onEvent(event);
        if (event.type() == EventType.FORMAT_DESCRIPTION && splitter.betweenGroups()) {
            due.add(tracker.enterFile(log.position(), log.fileCreated()));
        } else if (event.type() == EventType.HEARTBEAT && !log.ready() && idleLog.endsAt(log.position())) {
            due.add(new EndOfLog(new Position(null, log.position(), server.identity())));
        }
    }

    private void release(Transaction ended) {
        if (saidIdle) {
            commits.awaitAcknowledged(ended);
        } else if (!commits.isAcknowledged(ended)) {
            saidIdle = true;
            due.add(new Idle());
            return;
        }
        saidIdle = false;
        due.add(assembler.take(outcome -> tracker.pass(outcome, log.position(), splitter.firstChangeTime())));
    }

    /** Definitions that were read from the catalogue are stored once the reader is where they hold. */
    private void settleHistory(Consumer<FilePosition> arrive) {
        if (history.holdsSeed()) {
            arrive.accept(log.position());
            due.add(tracker.stay());
        }
    }

    private void actOnHosts(boolean drained) {
        FilterStop stop = hosts.filterStop();
        if (stop != null) {
            tracker.store(stop.toEntry());
            due.add(tracker.stay());
            failure = stop.failureAt(tracker.position());
        } else if (drained) {
            announce(hosts.judge());
        }
    }

    private void announce(@Nullable StreamItem news) {
        if (news != null) {
            due.add(news);
        }
    }

    @Override
    public @Nullable ReadPlace place() {
        boolean between = due.isEmpty() && failure == null && splitter.betweenGroups() && assembler.ended() == null;
        return between ? new ReadPlace(tracker.at(log.position()), log.ready()) : null;
    }

    private static String wayPast(Transaction transaction) {
        return "To go on without this transaction, run 'tailrace checkpoint skip -c FILE SINK " + transaction.id()
                + "'.";
    }

    @Override
    public void close() {
        try (server;
                hosts;
                assembler) {
            access.closeSecond();
        }
    }
}
