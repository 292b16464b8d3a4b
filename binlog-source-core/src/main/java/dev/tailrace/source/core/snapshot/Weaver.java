package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.SnapshotProgress;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.history.StatementEffect;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import dev.tailrace.source.core.transaction.PositionTracker;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Weaves the rows of tables into one connection's stream, on the reading thread. For each chunk:
 *
 * <ol>
 *   <li>wait until all that the stream has reported can be read, since a server logs before it commits;
 *   <li>select the chunk, which thus shows some moment from here to the end of the log;
 *   <li>note that end, and let the stream go on up to it, dropping each row that it changes;
 *   <li>report the rest, which are the same at every one of those moments.
 * </ol>
 *
 * So a snapshot row is the row as it is at its place in the stream, and never lands on a newer one. DDL in the third
 * step voids the chunk. It may also be why the second failed, so a failure is believed only after the third.
 */
public final class Weaver implements ChangeListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Weaver.class);
    private static final long REQUEST_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** One wait for the stream to be readable counts for so many tables. On a busy server, nearly every table waits. */
    private static final int TABLES_AHEAD = 256;

    private final Agenda agenda;
    private final ServerHistory history;
    private final ServerLog log;
    private final CommitGate commits;
    private final ChangeListener listener;
    private final TableQueries queries;

    private boolean listingDue;
    private Map<String, TableFilter> requests;
    private long requestsReadAt = System.nanoTime();

    /** Nothing more happens until the stream is here. */
    private @Nullable FilePosition horizon;

    private boolean caughtUp;
    private @Nullable TableName current;
    private @Nullable Copier copier;
    private @Nullable TailraceException failure;
    private @Nullable SnapshotProgress progress;

    /** Of the next tables to copy, those that no change has touched since the stream was last known to be readable. */
    private final Set<TableName> readable = new HashSet<>();

    public Weaver(
            Agenda agenda,
            ServerAccess access,
            ServerHistory history,
            ServerLog log,
            CommitGate commits,
            ChangeListener listener) {
        this.commits = commits;
        this.agenda = agenda;
        this.history = history;
        this.log = log;
        this.listener = listener;
        queries = new TableQueries(access);
        requests = agenda.newRequests();
        listingDue = agenda.wantsEveryTable() || !requests.isEmpty();
        history.observe(this::onStatement);
    }

    /** Whether no table waits to be copied. */
    public boolean isIdle() {
        return !listingDue && horizon == null && agenda.unfinished().isEmpty();
    }

    /** Takes the next step, between two transactions. Returns false if the stream must go on first. */
    public boolean step(PositionTracker tracker) {
        lookForRequests();
        if (isIdle()) {
            rest();
            return false;
        }
        if (horizon != null && !log.hasReached(horizon)) {
            return false;
        }
        if (horizon != null) {
            horizon = null;
            conclude(tracker);
        } else if (!caughtUp) {
            caughtUp = true;
            horizon = queries.endOfLog();
        } else if (listingDue) {
            list();
            tracker.report();
        } else {
            listener.onIdle();
            read(agenda.unfinished().iterator().next(), tracker.position());
            horizon = queries.endOfLog();
        }
        if (isIdle()) {
            rest();
            return true;
        }
        // Heartbeats are read too, or they would fill the link during a long copy on a quiet server.
        return !log.ready();
    }

    private void rest() {
        queries.close();
        if (progress != null) {
            listener.onSnapshotProgress(
                    new SnapshotProgress(0, progress.table(), progress.rows(), progress.estimatedRows()));
            progress = null;
        }
    }

    private void lookForRequests() {
        if (!listingDue && System.nanoTime() - requestsReadAt > REQUEST_INTERVAL_NANOS) {
            requests = agenda.newRequests();
            requestsReadAt = System.nanoTime();
            listingDue = !requests.isEmpty();
        }
    }

    private void list() {
        List<TableName> tables = queries.list(agenda.filter(), history::fold);
        if (tables.isEmpty()
                || requests.values().stream().anyMatch(asked -> tables.stream().noneMatch(asked::admits))) {
            LOG.warn("event=snapshot_empty note=\"No table matches that the sink admits and the account may SELECT.\"");
        }
        agenda.plan(tables, requests);
        listingDue = false;
        readable.clear();
        // Better now, and all at once, than hours into the copy.
        List<TableName> keyless = Paging.keylessAmong(
                agenda.unfinished().stream().map(copy -> copy.name).toList(), history::knownDefinition);
        if (!keyless.isEmpty()) {
            // A request that cannot be met must not stop the sink at every start.
            requests.forEach((id, asked) -> {
                if (keyless.stream().anyMatch(asked::admits)) {
                    agenda.withdraw(id);
                }
            });
            throw Paging.keyless(keyless);
        }
    }

    private void read(TableCopy copy, Position position) {
        if (!readable.contains(copy.name)) {
            commits.awaitReadable(new Position(position.gtids(), log.position(), position.server()), () -> false);
            readable.clear();
            agenda.unfinished().stream().limit(TABLES_AHEAD).forEach(each -> readable.add(each.name));
        }
        current = copy.name;
        try {
            if (copier != null && copier.copy.equals(copy)) {
                copier.read(queries);
            } else {
                copier = prepare(copy);
                copier.read(queries);
                // A slow sink may hold the first chunk for long, and the snapshot is under way meanwhile.
                progress = copier.progress(agenda.unfinished().size());
                listener.onSnapshotProgress(progress);
            }
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            failure = e;
        }
    }

    private Copier prepare(TableCopy stored) {
        Paging paging = paging(stored.name);
        // Asking takes the server longer than sending a small table, and integers have no collation to ask about.
        Optional<String> ofIntegers = paging.integerKeyOrder();
        String order = ofIntegers.orElseGet(() -> queries.askKeyOrder(paging));
        boolean reordered = stored.hasBegun() && !stored.isOrderedBy(order);
        if (reordered && ofIntegers.isPresent()) {
            // The checkpoint's format also allows the server's spelling of an integer key.
            reordered = !stored.isOrderedBy(queries.askKeyOrder(paging));
        }
        TableCopy copy = reordered ? restart(stored.name, "its key changed") : stored;
        if (!copy.hasBegun()) {
            copy.begin(paging.keyNames(), order);
        }
        return new Copier(copy, paging, log.writer().mariaDb());
    }

    private Paging paging(TableName table) {
        try {
            Paging paging = Paging.of(table, history.definition(table));
            if (paging == null) {
                throw Paging.keyless(List.of(table));
            }
            return paging;
        } catch (TailraceException e) {
            queries.requirePresent(table); // A table that is gone is no reason to stop.
            throw e;
        }
    }

    private void conclude(PositionTracker tracker) {
        TableName table = current;
        TailraceException failed = failure;
        current = null;
        failure = null;
        if (table == null) {
            return;
        }
        if (failed != null && !TableQueries.isGone(failed)) {
            throw new TailraceException("The snapshot of " + table + " has failed. " + failed.getMessage(), failed);
        }
        if (failed != null) {
            agenda.forget(table);
            tracker.report();
            return;
        }
        Copier working = requireNonNull(copier);
        working.deliver(log.position(), listener, () -> {
            agenda.noteChange(working.copy);
            if (working.copy.isComplete()) {
                agenda.finish(table);
            }
            tracker.report();
        });
        progress = working.progress(agenda.unfinished().size());
        if (progress.tablesLeft() > 0) {
            listener.onSnapshotProgress(progress);
        }
    }

    private TableCopy restart(TableName table, String reason) {
        LOG.warn("event=snapshot_restarted table={} reason=\"{}\"", table, reason);
        return agenda.copyAfresh(table);
    }

    /** Voids what was read of the table, and what was worked out about it. */
    private void disturb(Predicate<TableName> tables) {
        readable.removeIf(tables);
        if (copier != null && tables.test(copier.copy.name)) {
            copier = null;
        }
        if (current != null && tables.test(current)) {
            current = null;
            failure = null;
        }
    }

    private void onStatement(StatementEffect effect, Set<TableName> before, Set<TableName> after) {
        if (effect.kind() == StatementKind.DATA && !effect.certain()) {
            disturb(table -> true);
        }
        for (StatementEffect.Target target : effect.targets()) {
            disturb(table -> table.database().equals(target.database())
                    && (target.table() == null || table.table().equals(target.table())));
        }
        agenda.redefine(before, after);
    }

    @Override
    public void onChange(ChangeEvent event, int size) {
        if (!agenda.unfinished().isEmpty() && event instanceof RowChange change) {
            onRowChange(change, size);
        }
        listener.onChange(event, size);
    }

    private void onRowChange(RowChange change, int size) {
        TableName table = history.fold(change.definition().name());
        readable.remove(table);
        TableCopy copy = agenda.copyOf(table);
        if (copy == null || !copy.hasBegun()) {
            return;
        }
        Chunk chunk = copier != null && copier.copy.equals(copy) ? copier.held() : null;
        if (!Interference.apply(change, size, copy, chunk, agenda)) {
            restart(table, "partial row images do not tell where its rows went");
            disturb(table::equals);
        }
    }

    @Override
    public void onCheckpointEntry(CheckpointEntry entry) {
        listener.onCheckpointEntry(entry);
    }

    @Override
    public void onPosition(Position position) {
        agenda.drainTo(listener);
        listener.onPosition(position);
    }

    @Override
    public void onIdle() {
        listener.onIdle();
    }

    @Override
    public void close() {
        queries.close();
    }
}
