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
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.history.StatementEffect;
import dev.tailrace.format.transaction.PositionTracker;
import dev.tailrace.schema.statement.StatementKind;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the rows of tables into one connection's stream, on the reading thread. For each chunk:
 *
 * <ol>
 *   <li>wait until all that the stream has reported can be read, since a server logs before it commits;
 *   <li>select the chunk, which thus shows some moment from here to the end of the log, and check its definition;
 *   <li>note that end, and let the stream go on up to it, dropping each row that it changes;
 *   <li>report the rest, which are the same at every one of those moments.
 * </ol>
 *
 * So a snapshot row is the row as it is at its place in the stream, and never lands on a newer one. DDL in the third
 * step voids the chunk. It may also be why the second failed, so a failure is believed only after the third.
 * Where the server cannot prove the first step, the SELECT takes shared locks, which an uncommitted change would block.
 */
public final class SnapshotMerger implements ChangeListener, AutoCloseable {
    private static final long LOCK_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final Duration LOOK_AT_STREAM = Duration.ofMillis(5);

    /** One wait for the stream to be readable counts for so many tables. On a busy server, nearly every table waits. */
    private static final int TABLES_AHEAD = 256;

    private final SnapshotPlan plan;
    private final ServerHistory history;
    private final ServerLog log;
    private final CommitGate commits;
    private final ChangeListener listener;
    private final ServerAccess access;
    private final TableQueries queries;
    private final SnapshotDefinitions definitions;
    private final SnapshotPlanner planner;

    /** Nothing more happens until the stream is here. */
    private @Nullable FilePosition highWatermark;

    private boolean caughtUp;
    private long retryAt = System.nanoTime();
    private @Nullable TableName current;
    private @Nullable ChunkSelector copier;
    private @Nullable TailraceException failure;
    private @Nullable SnapshotProgress progress;

    /** Of the next tables to copy, those that no change has touched since the stream was last known to be readable. */
    private final Set<TableName> readable = new HashSet<>();

    public SnapshotMerger(
            SnapshotPlan plan,
            ServerAccess access,
            ServerHistory history,
            ServerLog log,
            CommitGate commits,
            ChangeListener listener) {
        this.commits = commits;
        this.plan = plan;
        this.access = access;
        this.history = history;
        this.log = log;
        this.listener = listener;
        queries = new TableQueries(access);
        definitions = new SnapshotDefinitions(history, queries);
        planner = new SnapshotPlanner(plan, history, queries, definitions);
        history.observe(this::onStatement);
    }

    /** Whether no table waits to be copied, except those that the server cannot open. */
    public boolean isIdle() {
        return !planner.isListingDue() && highWatermark == null && !plan.hasDue();
    }

    /** Takes the next step, between two transactions. Returns false if the stream must go on first. */
    public boolean step(PositionTracker tracker) {
        planner.lookForRequests();
        if (isIdle()) {
            rest();
            return false;
        }
        if (highWatermark != null && !log.hasReached(highWatermark)) {
            return false;
        }
        if (highWatermark != null) {
            highWatermark = null;
            conclude(tracker);
        } else if (!caughtUp) {
            caughtUp = true;
            highWatermark = queries.endOfLog();
        } else if (planner.isListingDue()) {
            planner.list();
            readable.clear();
            tracker.report();
        } else if (System.nanoTime() - retryAt < 0) {
            awaitStream();
        } else {
            listener.onIdle();
            read(plan.due().findFirst().orElseThrow(), tracker.position());
            highWatermark = queries.endOfLog();
        }
        if (isIdle()) {
            rest();
            return true;
        }
        // Heartbeats are read too, or they would fill the link during a long copy on a quiet server.
        return !log.ready();
    }

    /** Changes keep flowing while a locked row holds the copy up. */
    private void awaitStream() {
        if (!log.ready()) {
            listener.onIdle();
            access.pause(LOOK_AT_STREAM);
        }
    }

    private void rest() {
        queries.close();
        if (progress != null) {
            listener.onSnapshotProgress(new SnapshotProgress(
                    plan.tablesLeft(), progress.table(), progress.rows(), progress.estimatedRows()));
            progress = null;
        }
    }

    private void read(TableCopy copy, Position position) {
        boolean locking = !awaitReadable(copy.name, position);
        current = copy.name;
        attempt(() -> select(copy, locking));
        // After a failure too, for which a wrong definition would be reason enough.
        attempt(this::checkDefinition);
    }

    private boolean awaitReadable(TableName table, Position position) {
        if (readable.contains(table)) {
            return true;
        }
        Position here = new Position(position.gtids(), log.position(), position.server());
        if (!commits.awaitReadable(here, () -> queries.canLock(table))) {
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

    private void select(TableCopy copy, boolean locking) {
        ChunkSelector earlier = copier != null && copier.copy.equals(copy) ? copier : null;
        copier = null; // in case preparing fails
        copier = earlier != null ? earlier : planner.prepare(copy);
        if (!copier.read(queries, locking)) {
            current = null;
            retryAt = System.nanoTime() + LOCK_RETRY_NANOS;
        }
        if (earlier == null) {
            // A slow sink may hold the first chunk for long, and the snapshot is under way meanwhile.
            progress = copier.progress(plan.tablesLeft());
            listener.onSnapshotProgress(progress);
        }
    }

    private void checkDefinition() {
        if (copier != null && current != null && !definitions.holds(current, copier.definition)) {
            disturb(current::equals);
        }
    }

    private void conclude(PositionTracker tracker) {
        TableCopy copy = current == null ? null : plan.copyOf(current);
        TailraceException failed = failure;
        current = null;
        failure = null;
        if (copy == null) {
            return;
        }
        if (failed != null) {
            copier = null;
            planner.onFailure(copy, failed);
            if (plan.copyOf(copy.name) != null) {
                progress = new SnapshotProgress(plan.tablesLeft(), copy.name, copy.rows(), 0);
            }
            tracker.report();
        } else if (requireNonNull(copier).contradictsEarlierRows()) {
            copier = null;
            planner.restart(copy, "DDL that was not logged has changed its columns");
        } else {
            deliver(copier, tracker);
        }
    }

    private void deliver(ChunkSelector working, PositionTracker tracker) {
        working.deliver(log.position(), log.writer().version().mariaDb(), listener, () -> {
            plan.noteChange(working.copy);
            if (working.copy.isComplete()) {
                plan.finish(working.copy.name);
            }
            tracker.report();
        });
        progress = working.progress(plan.tablesLeft());
        if (progress.tablesLeft() > 0) {
            listener.onSnapshotProgress(progress);
        }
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
        plan.redefine(before, after);
    }

    @Override
    public void onChange(ChangeEvent event, int size) {
        if (plan.tablesLeft() > 0 && event instanceof RowChange change) {
            onRowChange(change, size);
        }
        listener.onChange(event, size);
    }

    private void onRowChange(RowChange change, int size) {
        TableName table = history.fold(change.definition().name());
        readable.remove(table);
        TableCopy copy = plan.copyOf(table);
        if (copy == null || !copy.hasBegun()) {
            return;
        }
        Chunk chunk = copier != null && copier.copy.equals(copy) ? copier.held() : null;
        if (!ConcurrentChanges.apply(change, size, copy, chunk, plan)) {
            planner.restart(copy, "partial row images do not tell where its rows went");
            disturb(table::equals);
        }
    }

    @Override
    public void onCheckpointEntry(CheckpointEntry entry) {
        listener.onCheckpointEntry(entry);
    }

    @Override
    public void onPosition(Position position) {
        plan.drainTo(listener);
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
