package dev.tailrace.engine.pipeline;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SchemaChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.sink.Mirror;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.ReadPlace;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.engine.rules.RuleStage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * One sink's line of stages, for one connection, on the reading thread. Read it from top to bottom: each method hands on
 * only to one below it.
 *
 * <pre>
 * reader -> skip -> merge snapshot -> rules -> note stale copies -> mark last -> enclose -> drop repeats -> batch
 * </pre>
 */
final class SinkStages {
    private final LogReader reader;
    private final Snapshot snapshot;
    private final CopyPolicy copies;
    private final PendingCheckpoint checkpoint;
    private final Batcher batcher;
    private final SinkMeter meter;
    private final LastChangeMarker lastChange;
    private final long heartbeatNanos;
    private final ChangeConsumer decoded = new Decoded();
    private final RuleStage rules;
    private final Set<TableName> stale = new LinkedHashSet<>();
    private boolean caughtUp;
    private long heartbeatAt = System.nanoTime();

    SinkStages(
            ChangeStream.Reading source,
            AppliedRules rules,
            CopyPolicy copies,
            PendingCheckpoint checkpoint,
            Batcher batcher,
            SinkMeter meter,
            Extras extras) {
        this.reader = source.reader();
        this.snapshot = source.snapshot();
        this.rules = new RuleStage(rules, copies.mirror() != null, this::noteStale, this::noteWithheldCascade);
        this.copies = copies;
        this.checkpoint = checkpoint;
        this.batcher = batcher;
        this.meter = meter;
        lastChange = new LastChangeMarker(
                extras.transactionMarkers() ? new TransactionEnclosure(this::dropRepeat) : this::dropRepeat);
        heartbeatNanos = TimeUnit.NANOSECONDS.convert(extras.heartbeatInterval());
    }

    /** Returns once a stream that ends has caught up. */
    void run() {
        checkpoint.expectRepeats();
        for (boolean copying = isCopying(); copying || !caughtUp; copying = isCopying()) {
            ReadPlace place = copying ? reader.place() : null;
            if (place != null && snapshot.wantsTurn(place)) {
                batcher.flush(); // The step may take a while, and so may the next read.
                snapshot.step(place).forEach(this::take);
                batcher.flush();
            } else {
                take(reader.next());
            }
            if (heartbeatNanos > 0 && System.nanoTime() - heartbeatAt >= heartbeatNanos) {
                beat();
            }
        }
    }

    /** An idle server's own heartbeats keep the loop going. */
    private void beat() {
        Position position = checkpoint.position();
        if (position != null) {
            long now = System.currentTimeMillis();
            batcher.add(new Heartbeat(new Transaction(null, position.file(), 0, now / 1000), now), 0);
            batcher.endTransaction();
            batcher.flush();
            // Keeps to the schedule, or a server's heartbeat that came a moment early would halve the rate.
            heartbeatAt += (System.nanoTime() - heartbeatAt) / heartbeatNanos * heartbeatNanos;
        }
    }

    private boolean isCopying() {
        Mirror mirror = copies.mirror();
        if (mirror != null) {
            for (TableName table = mirror.nextUnusable(); table != null; table = mirror.nextUnusable()) {
                snapshot.copyAgain(table);
            }
        }
        return snapshot.hasWork();
    }

    private void take(StreamItem item) {
        if (item instanceof CommittedTransaction transaction) {
            while (snapshot.holdsBack(transaction)) {
                batcher.flush();
                snapshot.stepBefore(transaction).forEach(this::take);
            }
            skipOrDecode(transaction);
        } else if (item instanceof Boundary boundary) {
            pass(boundary);
        } else if (item instanceof SnapshotRows part) {
            part.rows().accept(this::mergeCopied);
            pass(new Boundary(requireNonNull(checkpoint.position()), part.entries(), List.of()));
            if (part.stored() != null) {
                batcher.attach(part.stored());
            }
        } else if (item instanceof StreamItem.Idle) {
            batcher.flush();
        } else if (item instanceof StreamItem.CaughtUp) {
            caughtUp = true;
        } else {
            takeNews(item);
        }
    }

    // Stage 1: leave out the transaction that the operator has chosen to skip.

    private void skipOrDecode(CommittedTransaction committed) {
        meter.read(committed.transaction());
        if (checkpoint.skips(committed.transaction())) {
            Boundary end = committed.skip(decoded);
            checkpoint.spendSkip();
            pass(end);
        } else {
            pass(committed.decode(decoded));
        }
    }

    private final class Decoded implements ChangeConsumer {
        @Override
        public void accept(ChangeEvent change, int size) {
            mergeSnapshot(change, size);
        }

        @Override
        public void redefine(List<SchemaChange> statement) {
            rules.redefine(statement);
        }
    }

    // Stage 2: show each change to the snapshot, which drops the copied rows that it has overtaken.

    private void mergeSnapshot(ChangeEvent change, int size) {
        snapshot.note(change, size);
        applyRules(change, size);
    }

    /** Copied rows join the line here. */
    private void mergeCopied(ChangeEvent copied, int size) {
        if (copied instanceof RowChange row && row.type() == ChangeType.DELETE) {
            rules.acceptRepair(row, size);
        } else if (copies.takesMarkers() || !(copied instanceof SnapshotMarker)) {
            applyRules(copied, size);
        }
    }

    // Stage 3: leave out and mask what the sink's rules say. From here on, changes are as the sink sees them.

    private void applyRules(ChangeEvent change, int size) {
        rules.accept(change, size);
    }

    // Stage 4: note the tables that the change alters in a way that the sink cannot follow, to copy them again.

    private void noteStale(ChangeEvent change, int size) {
        Mirror mirror = copies.mirror();
        if (mirror != null && change instanceof StatementChange) {
            // Only once the snapshot has followed the statement's renames.
            stale.addAll(mirror.staleAfter(change));
        } else if (mirror != null && change instanceof RowChange row) {
            if (!row.cascade().isEmpty() || row.isPartial()) {
                mirror.staleAfter(change).forEach(snapshot::copyAgain);
            }
            if (snapshot.isDue(row.definition().name())) {
                mirror.noteCopyDue(row.definition().name());
            }
        }
        markLast(change, size);
    }

    private void noteWithheldCascade(TableName reached) {
        if (copies.mirror() != null) {
            snapshot.copyAgain(reached);
        }
    }

    // Stage 5: stay one change behind, so that a transaction's last can say so. If the sink asks, markers then
    // enclose the transaction.

    private void markLast(ChangeEvent change, int size) {
        lastChange.accept(change, size);
    }

    // Stage 6: drop what the sink got of a large transaction before a restart.

    private void dropRepeat(ChangeEvent change, int size) {
        if (!checkpoint.hasDelivered(change)) {
            batch(change, size);
        }
    }

    // Stage 7: gather changes into batches, which go to the delivering thread.

    private void batch(ChangeEvent change, int size) {
        batcher.add(change, size);
    }

    /** The end of a transaction passes the same stages, in the same order. */
    private void pass(Boundary boundary) {
        boundary.statements().forEach(snapshot::note);
        if (!boundary.cascades().reached().isEmpty()) {
            snapshot.note(boundary.cascades());
            // A replay later in the transaction may have led through a table that was stale by then.
            boolean missed =
                    copies.mirror() != null && !boundary.cascades().unreported().isEmpty();
            stale.addAll(missed ? boundary.cascades().reached() : Set.of());
        }
        if (!stale.isEmpty()) {
            stale.forEach(snapshot::copyAgain);
            stale.clear();
        }
        lastChange.endTransaction();
        checkpoint.store(boundary.entries());
        checkpoint.store(rules.endTransaction());
        checkpoint.store(snapshot.drainEntries());
        checkpoint.moveTo(boundary.position());
        batcher.endTransaction();
    }

    /** What is no part of the log. */
    private void takeNews(StreamItem item) {
        if (item instanceof SnapshotProgress progress) {
            meter.copying(progress);
            batcher.attach(progress);
        } else if (item instanceof StreamItem.Connected connected) {
            meter.connectedTo(connected.address(), connected.identity());
            if (connected.usedSkip()) {
                checkpoint.spendSkip();
            }
        } else if (item instanceof StreamItem.HostHealth health) {
            meter.serverStalled(health.stall());
        } else if (item instanceof StreamItem.EndOfLog log) {
            meter.sawEndOfLog(log.end());
        }
    }
}
