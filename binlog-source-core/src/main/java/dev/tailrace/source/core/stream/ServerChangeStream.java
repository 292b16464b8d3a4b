package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ChangeStream;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.source.core.event.EventType;
import dev.tailrace.source.core.group.GroupListener;
import dev.tailrace.source.core.group.GroupSplitter;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.link.ServerErrorException;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import dev.tailrace.source.core.transaction.PositionTracker;
import dev.tailrace.source.core.transaction.PreparedTransactions;
import dev.tailrace.source.core.transaction.TransactionAssembler;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Follows one server's committed changes. What must outlast a connection lives here; the rest, for one call. */
public final class ServerChangeStream implements ChangeStream {
    private final ServerAccess access;
    private final ChangeRequest request;
    private final Selection selection;
    private @Nullable Position position;
    private @Nullable ServerHistory history;
    private @Nullable PreparedTransactions prepared;
    private @Nullable Position caughtUpAt;

    public ServerChangeStream(ServerSettings settings, ChangeRequest request) {
        this.access = new ServerAccess(settings);
        this.request = request;
        this.selection = request.selection();
        this.position = request.resumeAt();
    }

    @Override
    public void follow(ChangeListener listener) {
        try (Server server = access.connect()) {
            FilePosition end = server.endOfLog();
            if (request.untilCaughtUp()
                    && (caughtUpAt == null || !caughtUpAt.server().equals(server.identity()))) {
                caughtUpAt = new Position(null, end, server.identity());
            }
            read(server, prepare(server), listener);
        } catch (ServerErrorException e) {
            throw Resumption.explain(e, position == null ? "the sink's start" : position);
        } catch (TransientException e) {
            if (!access.isClosed()) {
                throw e;
            }
        } finally {
            if (prepared != null && access.isClosed()) {
                prepared.close();
            }
        }
    }

    /** Brings the history and the prepared transactions to where reading goes on, and returns that position. */
    private Position prepare(Server server) {
        if (history == null) {
            history = new ServerHistory(access, server, selection, request.checkpoint());
            prepared = PreparedTransactions.restore(request.checkpoint(), selection.spillFolder(), this::searchBefore);
        }
        history.connected(server);
        if (position == null) {
            requireRowsAhead(server);
            position = new StartLocator(access, server).locate(request.start());
        }
        if (position.server().equals(server.identity())) {
            history.standsAt(position.file());
        }
        return position;
    }

    /** Otherwise the first write would stop the new sink, and leave its checkpoint stuck behind that statement. */
    private void requireRowsAhead(Server server) {
        if (request.start() instanceof Start.Latest && selection.statements() == Selection.Statements.STOP) {
            String format = server.connection()
                    .query("SELECT @@GLOBAL.binlog_format")
                    .get(0)
                    .get(0);
            if (!"ROW".equals(format)) {
                throw new TailraceException(
                        "At " + server.address() + ", binlog_format is " + format
                                + ", so changes are logged without their rows. Run SET GLOBAL binlog_format = 'ROW', put the same in the server's option file, and reconnect its clients.");
            }
        }
    }

    private void read(Server server, Position from, ChangeListener listener) {
        ServerHistory tables = requireNonNull(history);
        ServerLog log = Resumption.open(server, from, selection.originalSql());
        PositionTracker tracker = new PositionTracker(from, server.identity(), log::position, listener);
        try (TransactionAssembler assembler = new TransactionAssembler(
                selection, transaction -> true, tables, requireNonNull(prepared), tracker, log::writer, listener)) {
            GroupSplitter splitter = new GroupSplitter(server.flavour().events(), assembler);
            // The server's first answer shows that it accepts the position, which only then may be stored.
            log.passNextTo(splitter);
            tables.drainEntries().forEach(listener::onCheckpointEntry);
            tracker.report();
            while (!(splitter.betweenGroups() && caughtUpAt != null && log.hasReached(caughtUpAt.file()))) {
                if (!log.ready()) {
                    if (tables.holdsSeed() && splitter.betweenGroups()) {
                        tables.reached(log.position());
                        reportSeed(tables, tracker, listener);
                    }
                    listener.onIdle();
                }
                if (log.passNextTo(splitter).type() == EventType.ROTATE && splitter.betweenGroups()) {
                    tracker.followRotation();
                }
            }
            if (tables.holdsSeed()) {
                tables.standsAt(log.position());
                reportSeed(tables, tracker, listener);
            }
        } finally {
            position = tracker.position();
        }
    }

    /** A log that ends in a rotation has no transaction for the history's seed to be stored with. */
    private static void reportSeed(ServerHistory tables, PositionTracker tracker, ChangeListener listener) {
        if (!tables.holdsSeed()) {
            tables.drainEntries().forEach(listener::onCheckpointEntry);
            tracker.report();
        }
    }

    private void searchBefore(FilePosition commit, GroupListener listener, BooleanSupplier found) {
        List<FilePosition> fileEnds;
        try (Server beside = access.connectBeside()) {
            fileEnds = beside.logFiles();
        }
        for (int i = fileEnds.size() - 1; i >= 0 && !found.getAsBoolean(); i--) {
            FilePosition fileEnd = fileEnds.get(i);
            access.scan(
                    new FilePosition(fileEnd.file(), FilePosition.FIRST_EVENT),
                    fileEnd.compareTo(commit) < 0 ? fileEnd : commit,
                    listener);
        }
    }

    @Override
    public void close() {
        access.close();
    }
}
