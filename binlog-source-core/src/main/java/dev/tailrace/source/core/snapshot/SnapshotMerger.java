package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerVersion;
import dev.tailrace.domain.stream.AffectedTables;
import dev.tailrace.domain.stream.CascadedTables;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.source.core.commit.CommitGate;
import dev.tailrace.source.core.history.ServerHistory;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges copies of tables into one connection's stream. It gives each table that is due a {@link Copier}, starts their
 * SELECTs on other threads, and releases each answer once the stream has passed the moment that it shows. DDL that passes
 * meanwhile voids the table's copier, and another carries on from the same cursor.
 */
public final class SnapshotMerger implements Snapshot {
    /** While it waits for an answer, the stream is looked at this often. */
    private static final Duration LOOK_AT_STREAM = Duration.ofMillis(2);

    private final SnapshotPlan plan;
    private final ServerHistory history;
    private final TableQueries queries;
    private final SelectPool pool;
    private final CopyContext context;
    private final SnapshotPlanner planner;
    private final UnloggedCascades cascades;
    private final Copiers copiers;

    /** No table is listed or begun until the stream is here, since DDL before it may bear on that. */
    private @Nullable FilePosition catchUpTo;

    /** Of preparing this copy. It is believed once the stream has caught up, since DDL may have been the cause. */
    private @Nullable Refusal refusal;

    private boolean atWork;
    private boolean justStepped;
    private @Nullable SnapshotProgress progress;

    private record Refusal(TableCopy copy, TailraceException failure) {}

    public SnapshotMerger(
            SnapshotPlan plan,
            Selection selection,
            ServerAccess access,
            ServerHistory history,
            CommitGate commits,
            ServerVersion server) {
        this.plan = plan;
        this.history = history;
        cascades = new UnloggedCascades(plan, history);
        queries = new TableQueries(access);
        pool = new SelectPool(access, selection.snapshots().threads());
        copiers = new Copiers(pool.threads());
        context = new CopyContext(
                pool,
                new SelectPace(selection.snapshots()),
                new ReadableTables(plan, commits, queries),
                new SnapshotDefinitions(history, queries),
                new CopyEvents(plan, server.mariaDb()),
                selection.spill(),
                selection.snapshots().compared() == null);
        planner = new SnapshotPlanner(plan, history, queries, context);
    }

    @Override
    public boolean hasWork() {
        planner.lookForRequests();
        return atWork || !isIdle();
    }

    /** Whether no table waits to be copied, except those that the server cannot open. */
    private boolean isIdle() {
        return !planner.isListingDue() && !plan.hasDue();
    }

    @Override
    public boolean wantsTurn(ReadPlace place) {
        // Heartbeats are read too, or they would fill the connection during a long copy on a quiet server.
        boolean yields = justStepped;
        justStepped = false;
        if (isIdle() || nextStep(place.position()) != null) {
            return !(yields && place.moreHasArrived());
        }
        // The reader may block, and so gets its turn only if something is sure to come.
        return !place.moreHasArrived() && !awaitsStream(place.position().file());
    }

    private boolean awaitsStream(FilePosition here) {
        return copiers.first(copier -> copier.hasAnswer() && !copier.hasPassedAnswer(here)) != null
                || (catchUpTo != null && here.compareTo(catchUpTo) < 0);
    }

    @Override
    public List<StreamItem> step(ReadPlace place) {
        List<StreamItem> items = new ArrayList<>();
        Consumer<List<StreamItem>> step = nextStep(place.position());
        if (step != null) {
            step.accept(items);
        } else if (!isIdle()) {
            pool.awaitNews(LOOK_AT_STREAM);
        }
        justStepped = true;
        atWork = !isIdle();
        if (!atWork) {
            rest(items);
        }
        return items;
    }

    /** Null if there is nothing to do but wait. SELECTs go first, so that the server works while rows are released. */
    private @Nullable Consumer<List<StreamItem>> nextStep(Position position) {
        if (isIdle()) {
            return null;
        }
        if (catchUpTo == null) {
            return items -> catchUpTo = queries.endOfLog();
        }
        if (position.file().compareTo(catchUpTo) >= 0) {
            if (refusal != null) {
                return this::believeRefusal;
            }
            if (planner.isListingDue()) {
                return this::list;
            }
            Consumer<List<StreamItem>> select = nextSelect(position);
            if (select != null) {
                return select;
            }
        }
        Copier answered = copiers.first(copier -> copier.canRelease(position.file()));
        return answered == null ? null : items -> release(answered, position.file(), items);
    }

    private @Nullable Consumer<List<StreamItem>> nextSelect(Position position) {
        if (!pool.hasFreeThread()
                || !copiers.haveRoomForAnswer()
                || context.pace().remainingNanos() > 0) {
            return null;
        }
        Copier begun = copiers.first(Copier::wantsToSelect);
        if (begun != null) {
            return items -> begun.select(position, items);
        }
        TableCopy next = copiers.haveRoomForTable()
                ? plan.due()
                        .filter(copy -> copiers.of(copy.name) == null && plan.mayBegin(copy))
                        .findFirst()
                        .orElse(null)
                : null;
        return next == null ? null : items -> open(next, position, items);
    }

    private void list(List<StreamItem> items) {
        items.add(new StreamItem.Listed(planner.list()));
        context.readable().touch(table -> true);
        copiers.keepOnlyThoseOf(plan);
        items.add(context.events().none());
    }

    private void open(TableCopy copy, Position position, List<StreamItem> items) {

        Copier copier;
        try {
            copier = planner.prepare(copy);
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            refusal = new Refusal(copy, e);
            catchUpTo = queries.endOfLog();
            return;
        }
        copiers.add(copier);
        // A slow sink may hold the first rows for long, and the snapshot is under way meanwhile.
        reportProgress(copier.copy(), 0, items);
        copier.select(position, items);
    }

    private void believeRefusal(List<StreamItem> items) {
        Refusal refused = requireNonNull(refusal);
        refusal = null;
        if (refused.copy.equals(plan.copyOf(refused.copy.name))) {
            fail(refused.copy, refused.failure, items);
        }
    }

    private void release(Copier copier, FilePosition here, List<StreamItem> items) {
        TableCopy copy = copier.copy();
        try {
            if (copier.release(here, items)) {
                reportProgress(copy, copier.estimatedRows(), items);
            } else {
                drop(copy.name::equals);
            }
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            drop(copy.name::equals);
            fail(copy, e, items);
        }
        copiers.keepOnlyThoseOf(plan);
    }

    private void fail(TableCopy copy, TailraceException failure, List<StreamItem> items) {
        planner.onFailure(copy, failure);
        if (plan.copyOf(copy.name) != null) {
            progress = new SnapshotProgress(plan.tablesLeft(), copy.name, copy.rows(), 0);
        }
        items.add(context.events().none());
    }

    private void reportProgress(TableCopy copy, long estimatedRows, List<StreamItem> items) {
        progress = new SnapshotProgress(plan.tablesLeft(), copy.name, copy.rows(), estimatedRows);
        if (progress.tablesLeft() > 0) {
            items.add(progress);
        }
    }

    private void rest(List<StreamItem> items) {
        close();
        catchUpTo = null;
        if (progress != null) {
            items.add(new SnapshotProgress(
                    plan.tablesLeft(), progress.table(), progress.rows(), progress.estimatedRows()));
            progress = null;
        }
    }

    @Override
    public boolean holdsBack(CommittedTransaction next) {
        return !copiers.isEmpty() && holding(next) != null;
    }

    @Override
    public List<StreamItem> stepBefore(CommittedTransaction next) {
        List<StreamItem> items = new ArrayList<>();
        Copier copier = holding(next);
        FilePosition here = next.transaction().position();
        if (copier != null && copier.canRelease(here)) {
            release(copier, here, items);
        } else {
            pool.awaitNews(LOOK_AT_STREAM);
        }
        return items;
    }

    private @Nullable Copier holding(CommittedTransaction next) {
        return copiers.first(copier -> copier.holdsBack(next));
    }

    @Override
    public void note(ChangeEvent change, int size) {
        if (plan.tablesLeft() > 0 && change instanceof RowChange row) {
            TableName table = history.fold(row.definition().name());
            context.readable().touch(table);
            TableCopy copy = plan.copyOf(table);
            if (copy != null && copy.hasBegun() && !survives(copy, row, size)) {
                planner.restart(copy, "partial row images do not tell where its rows went");
                copiers.keepOnlyThoseOf(plan);
            }
            if (!row.cascade().isEmpty()) {
                cascades.note(row);
            }
        }
    }

    private boolean survives(TableCopy copy, RowChange change, int size) {
        Copier copier = copiers.of(copy.name);
        return ConcurrentChanges.apply(
                change, size, copy, copier instanceof KeyedCopier keyed ? keyed.chunks() : List.of(), plan);
    }

    @Override
    public void note(AffectedTables statement) {
        context.readable().touch(statement::mayHaveChanged);
        drop(statement::mayHaveChanged);
        plan.redefine(statement.before(), statement.after());
        copiers.keepOnlyThoseOf(plan);
    }

    @Override
    public void note(CascadedTables tables) {
        for (TableName reached : tables.reached()) {
            TableName table = history.fold(reached);
            context.readable().touch(table);
            Copier copier = copiers.of(table);
            if (copier != null && !copier.survivesCascade()) {
                plan.copyAtOnePosition(table);
                planner.restart(copier.copy(), "foreign keys cascade into it without a pause");
                copiers.keepOnlyThoseOf(plan);
            }
        }
        tables.unreported().forEach(cascades::noteUpdateOfParent);
    }

    @Override
    public void copyAgain(TableName table) {
        for (TableName meant : history.tablesMeantBy(table)) {
            context.readable().touch(meant);
            plan.planAgain(meant);
        }
    }

    @Override
    public boolean isDue(TableName table) {
        return plan.tablesLeft() > 0 && plan.copyOf(history.fold(table)) != null;
    }

    private void drop(Predicate<TableName> tables) {
        copiers.drop(tables);
        if (refusal != null && tables.test(refusal.copy.name)) {
            refusal = null;
        }
    }

    @Override
    public List<CheckpointEntry> drainEntries() {
        return plan.drainEntries();
    }

    @Override
    public void close() {
        drop(table -> true);
        pool.close();
        queries.close();
    }
}
