package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.sink.sql.destination.MirrorSettings;
import dev.tailrace.sink.sql.destination.Session;
import dev.tailrace.sink.sql.destination.Step;
import dev.tailrace.sink.sql.state.Lease;
import dev.tailrace.sink.sql.state.MirroredTables;
import dev.tailrace.sink.sql.state.StateTable;
import dev.tailrace.sink.sql.state.StepLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection's work: it turns batches into statements, and commits wherever a batch ends between transactions. */
public final class Replay implements AutoCloseable {
    private static final long POSITION_DELAY_MILLIS = 250;

    private final Applier applier;
    private final StateTable state;
    private final StepLog stepLog;
    private final MirroredTables tables;
    private final TableEditor editor;
    private final TableLifecycle lifecycle;
    private final RowReplay rows;
    private final CascadeReplay cascades;
    private final DdlReplay ddl;
    private final List<StatementChange> statement = new ArrayList<>();
    private final Map<String, byte @Nullable []> checkpoint = new HashMap<>();
    private boolean mustCommit;
    private boolean betweenTransactions = true;

    /** Whether nothing but the checkpoint has changed since a batch was committed. */
    private boolean onlyPosition;

    private boolean commitIsDue;

    /** @param session holds the {@link Lease} */
    public Replay(MirrorSettings settings, Session session, StateTable state, StaleTables stale) {
        this.state = state;
        stepLog = new StepLog(session, state);
        stepLog.finish();
        tables = new MirroredTables(state, session.dialect(), settings.mapping());
        applier = new Applier(settings.writer(), session);
        editor = new TableEditor(settings, applier);
        lifecycle = new TableLifecycle(settings, tables, editor, applier, stale);
        Foresight foresight = new Foresight(settings.mapping());
        rows = new RowReplay(tables, lifecycle, applier, stale, foresight);
        cascades = new CascadeReplay(rows, applier, session.dialect(), foresight);
        ddl = new DdlReplay(settings.mapping(), tables, lifecycle, editor);
        stale.forgetCopies();
    }

    /** Comes before the first batch. */
    public Checkpoint start() {
        lifecycle.review();
        Checkpoint stored = state.checkpoint();
        commit();
        applier.idle();
        return stored;
    }

    public synchronized CompletionStage<?> write(Batch batch) {
        try {
            applier.throwFailure();
            encode(batch);
        } catch (RuntimeException e) {
            onlyPosition = false;
            // In its turn, so that the batches before it can still commit.
            applier.send(() -> {
                throw e;
            });
            applier.idle();
        }
        return applier.sent();
    }

    @Override
    public synchronized void close() {
        if (commitIsDue) {
            commitPosition();
            applier.sent()
                    .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                    .exceptionally(lost -> null)
                    .join();
        }
        onlyPosition = false;
        applier.close();
    }

    private void encode(Batch batch) {
        for (ChangeEvent event : batch.events()) {
            if (event instanceof StatementChange part) {
                statement.add(part);
            }
            if (!statement.isEmpty() && (event.last() || !(event instanceof StatementChange))) {
                applyStatement();
            }
            if (event instanceof RowChange row) {
                apply(row);
            } else if (event instanceof SnapshotMarker marker) {
                apply(marker);
            }
        }
        flush();
        batch.checkpoint().forEach(entry -> checkpoint.put(entry.key(), entry.value()));
        betweenTransactions = batch.endsBetweenTransactions();
        onlyPosition &= batch.events().isEmpty();
        if (betweenTransactions && onlyPosition) {
            commitSoon();
        } else if (betweenTransactions) {
            commit();
            onlyPosition = true;
        } else if (mustCommit) {
            throw new TransientException(
                    "DDL came while a large transaction was unfinished, as after a failover. Both are read again.");
        }
    }

    private void apply(RowChange row) {
        cascades.before(row);
        if (!row.cascade().ofFilteredParent()) {
            rows.apply(row);
        }
        if (!row.cascade().isEmpty()) {
            cascades.after(row);
        }
    }

    private void apply(SnapshotMarker marker) {
        flush();
        if (marker.type() == ChangeType.SNAPSHOT_START) {
            lifecycle.startCopy(marker.definition());
        } else {
            lifecycle.endCopy(marker.definition());
        }
    }

    private void applyStatement() {
        flush();
        mustCommit |= ddl.apply(statement);
        statement.stream().map(DdlEffect::tableOf).filter(Objects::nonNull).forEach(rows::forget);
        statement.clear();
    }

    private void flush() {
        cascades.flush();
        rows.flush();
    }

    /**
     * A commit for each filtered transaction would load the target for nothing, and without end if its own commits are in the
     * source's log. Nothing is lost if a position is.
     */
    private void commitSoon() {
        if (!commitIsDue) {
            commitIsDue = true;
            CompletableFuture.delayedExecutor(POSITION_DELAY_MILLIS, TimeUnit.MILLISECONDS)
                    .execute(this::commitPosition);
        }
    }

    private synchronized void commitPosition() {
        commitIsDue = false;
        if (betweenTransactions && onlyPosition && !checkpoint.isEmpty()) {
            commit();
        }
    }

    private void commit() {
        lifecycle.publish();
        tables.drainSaves().forEach(applier::execute);
        state.put(StateTable.Kind.CHECKPOINT, checkpoint).forEach(applier::execute);
        checkpoint.clear();
        mustCommit = false;
        List<Step> steps = editor.drainSteps();
        if (steps.isEmpty()) {
            applier.send(() -> stepLog.commitWith(steps));
        } else {
            // On this thread, where no timeout of an acknowledgement applies: an index may take hours.
            applier.idle();
            stepLog.commitWith(steps);
        }
    }
}
