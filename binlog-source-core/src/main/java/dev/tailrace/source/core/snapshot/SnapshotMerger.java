package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges the rows of tables into one connection's stream, on the reading thread. For each chunk:
 *
 * <ol>
 *   <li>wait until all that the stream has reported can be read, since a server logs before it commits;
 *   <li>select the chunk, which thus shows some moment from here to the end of the log, and check its definition;
 *   <li>note that end, the high watermark, and let the stream go on up to it, dropping each row that it changes;
 *   <li>report the rest, which are the same at every one of those moments.
 * </ol>
 *
 * So a snapshot row is the row as it is at its place in the stream, and never lands on a newer one. DDL in the third
 * step voids the chunk. It may also be why the second failed, so a failure is believed only after the third.
 * Where the server cannot prove the first step, the SELECT takes shared locks, which an uncommitted change would block.
 */
public final class SnapshotMerger implements Snapshot {
    private static final long LOCK_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final Duration LOOK_AT_STREAM = Duration.ofMillis(5);

    /** One wait for the stream to be readable counts for so many tables. On a busy server, nearly every table waits. */
    private static final int TABLES_AHEAD = 256;

    private final SnapshotPlan plan;
    private final ServerHistory history;
    private final boolean mariaDb;
    private final CommitGate commits;

    private final ServerAccess access;
    private final TableQueries queries;
    private final SnapshotDefinitions definitions;
    private final SnapshotPlanner planner;

    /** Nothing more happens until the stream is here. */
    private @Nullable FilePosition highWatermark;

    private boolean caughtUp;
    private boolean atWork;
    private boolean justStepped;
    private long retryAt = System.nanoTime();
    private @Nullable TableName current;
    private @Nullable ChunkSelector selector;
    private @Nullable TailraceException failure;
    private @Nullable SnapshotProgress progress;

    /** Of the next tables to copy, those that no change has touched since the stream was last known to be readable. */
    private final Set<TableName> readable = new HashSet<>();

    public SnapshotMerger(
            SnapshotPlan plan, ServerAccess access, ServerHistory history, CommitGate commits, ServerVersion server) {
        this.commits = commits;
        this.plan = plan;
        this.access = access;
        this.history = history;
        mariaDb = server.mariaDb();
        queries = new TableQueries(access);
        definitions = new SnapshotDefinitions(history, queries);
        planner = new SnapshotPlanner(plan, history, queries, definitions);
    }

    @Override
    public boolean hasWork() {
        planner.lookForRequests();
        return atWork || !isIdle();
    }

    /** Whether no table waits to be copied, except those that the server cannot open. */
    private boolean isIdle() {
        return !planner.isListingDue() && highWatermark == null && !plan.hasDue();
    }

    @Override
    public boolean wantsTurn(ReadPlace place) {
        // Heartbeats are read too, or they would fill the connection during a long copy on a quiet server.
        boolean yields = justStepped && place.moreHasArrived();
        justStepped = false;
        return !yields && (highWatermark == null || place.position().file().compareTo(highWatermark) >= 0);
    }

    @Override
    public List<StreamItem> step(ReadPlace place) {
        List<StreamItem> items = new ArrayList<>();
        if (!isIdle()) {
            advance(place, items);
        }
        justStepped = true;
        atWork = !isIdle();
        if (!atWork) {
            rest(items);
        }
        return items;
    }

    private void advance(ReadPlace place, List<StreamItem> items) {
        if (highWatermark != null) {
            highWatermark = null;
            conclude(place.position().file(), items);
        } else if (!caughtUp) {
            caughtUp = true;
            highWatermark = queries.endOfLog();
        } else if (planner.isListingDue()) {
            planner.list();
            readable.clear();
            items.add(withoutRows());
        } else if (System.nanoTime() - retryAt >= 0) {
            read(plan.due().findFirst().orElseThrow(), place.position(), items);
            highWatermark = queries.endOfLog();
        } else if (!place.moreHasArrived()) {
            // Changes keep flowing while a locked row holds the copy up.
            access.pause(LOOK_AT_STREAM);
        }
    }

    private void rest(List<StreamItem> items) {
        queries.close();
        if (progress != null) {
            items.add(new SnapshotProgress(
                    plan.tablesLeft(), progress.table(), progress.rows(), progress.estimatedRows()));
            progress = null;
        }
    }

    private SnapshotRows withoutRows() {
        return new SnapshotRows(changes -> {}, plan.drainEntries());
    }

    private void read(TableCopy copy, Position position, List<StreamItem> items) {
        boolean locking = !awaitReadable(copy.name, position);
        current = copy.name;
        attempt(() -> select(copy, locking, items));
        // After a failure too, for which a wrong definition would be reason enough.
        attempt(this::checkDefinition);
    }

    private boolean awaitReadable(TableName table, Position position) {
        if (readable.contains(table)) {
            return true;
        }

        if (!commits.awaitReadable(position, () -> queries.canLock(table))) {
            return false;
        }
        readable.clear();
        plan.due().limit(TABLES_AHEAD).forEach(each -> readable.add(each.name));
        return true;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            failure = e;
        }
    }

    private void select(TableCopy copy, boolean locking, List<StreamItem> items) {
        ChunkSelector earlier = selector != null && selector.copy.equals(copy) ? selector : null;
        selector = null; // in case preparing fails
        selector = earlier != null ? earlier : planner.prepare(copy);
        if (!selector.read(queries, locking)) {
            current = null;
            retryAt = System.nanoTime() + LOCK_RETRY_NANOS;
        }
        if (earlier == null) {
            // A slow sink may hold the first chunk for long, and the snapshot is under way meanwhile.
            progress = selector.progress(plan.tablesLeft());
            items.add(progress);
        }
    }

    private void checkDefinition() {
        if (selector != null && current != null && !definitions.holds(current, selector.definition)) {
            disturb(current::equals);
        }
    }

    private void conclude(FilePosition here, List<StreamItem> items) {
        TableCopy copy = current == null ? null : plan.copyOf(current);
        TailraceException failed = failure;
        current = null;
        failure = null;
        if (copy == null) {
            return;
        }
        if (failed != null) {
            selector = null;
            planner.onFailure(copy, failed);
            if (plan.copyOf(copy.name) != null) {
                progress = new SnapshotProgress(plan.tablesLeft(), copy.name, copy.rows(), 0);
            }
            items.add(withoutRows());
        } else if (requireNonNull(selector).contradictsEarlierRows()) {
            selector = null;
            planner.restart(copy, "DDL that was not logged has changed its columns");
        } else {
            release(selector, here, items);
        }
    }

    private void release(ChunkSelector working, FilePosition here, List<StreamItem> items) {
        long now = Instant.now().getEpochSecond();
        items.addAll(working.release(() -> new Transaction(null, here, 0, now, mariaDb, Transaction.NO_XID), () -> {
            plan.noteChange(working.copy);
            if (working.copy.isComplete()) {
                plan.finish(working.copy.name);
            }
            return plan.drainEntries();
        }));
        progress = working.progress(plan.tablesLeft());
        if (progress.tablesLeft() > 0) {
            items.add(progress);
        }
    }

    /** Voids what was read of the table, and what was worked out about it. */
    private void disturb(Predicate<TableName> tables) {
        readable.removeIf(tables);
        if (selector != null && tables.test(selector.copy.name)) {
            selector = null;
        }
        if (current != null && tables.test(current)) {
            current = null;
            failure = null;
        }
    }

    @Override
    public void note(AffectedTables statement) {
        disturb(statement::mayHaveChanged);
        plan.redefine(statement.before(), statement.after());
    }

    @Override
    public void note(ChangeEvent change, int size) {
        if (plan.tablesLeft() > 0 && change instanceof RowChange row) {
            noteRow(row, size);
        }
    }

    private void noteRow(RowChange change, int size) {
        TableName table = history.fold(change.definition().name());
        readable.remove(table);
        TableCopy copy = plan.copyOf(table);
        if (copy == null || !copy.hasBegun()) {
            return;
        }
        Chunk chunk = selector != null && selector.copy.equals(copy) ? selector.held() : null;
        if (!ConcurrentChanges.apply(change, size, copy, chunk, plan)) {
            planner.restart(copy, "partial row images do not tell where its rows went");
            disturb(table::equals);
        }
    }

    @Override
    public List<CheckpointEntry> drainEntries() {
        return plan.drainEntries();
    }

    @Override
    public void close() {
        queries.close();
    }
}
