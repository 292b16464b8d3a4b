package dev.tailrace.engine.pipeline;

import static dev.tailrace.engine.pipeline.Changes.commit;
import static dev.tailrace.engine.pipeline.Changes.identities;
import static dev.tailrace.engine.pipeline.Changes.position;
import static dev.tailrace.engine.pipeline.Changes.redefinition;
import static dev.tailrace.engine.pipeline.Changes.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.engine.rules.Rules;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SinkStagesTest {
    private static final int BATCH = 1000;
    private static final StreamItem IDLE = new StreamItem.Idle();

    private final List<ChangeBatch> batches = new ArrayList<>();
    private final CheckpointStore stored = new MemoryStore();
    private PendingCheckpoint checkpoint = new PendingCheckpoint(stored);
    private Snapshot snapshot = Snapshot.NONE;
    private CopyPolicy copies = new CopyPolicy(true, null);
    private Extras extras = Extras.NONE;

    @Test
    void whileCatchingUpManyTransactionsShareOneBatch() {
        read(LongStream.rangeClosed(1, 25)
                .mapToObj(number -> commit(number, 100))
                .toArray(StreamItem[]::new));

        assertThat(batches).extracting(batch -> batch.events().size()).containsExactly(0, 10, 10, 5);
        assertThat(batches.get(2).progress()).isEqualTo(new Progress(position(20), List.of()));
    }

    @Test
    void anIdleSourceHandsOverAtOnceAndOnlyOnce() {
        read(commit(1, 1), IDLE, IDLE, commit(2, 1));

        assertThat(batches).extracting(batch -> batch.events().size()).containsExactly(0, 1, 1);
    }

    @Test
    void onlyTheLastChangeOfEachTransactionIsMarked() {
        read(transaction(1, rows(1, "t", 3)), commit(2, 1));

        assertThat(events()).extracting(ChangeEvent::last).containsExactly(false, false, true, true);
    }

    @Test
    void thePositionMovesThroughFilteredTransactionsThoughTheSourceIsNeverIdle() {
        long[] number = {0};
        run(() -> batches.size() < 2 ? new Boundary(position(number[0]++)) : new StreamItem.CaughtUp());

        assertThat(batches.get(1).progress().position()).isNotEqualTo(position(0));
    }

    @Test
    void entriesTravelWithThePositionAfterTheirTransaction() {
        read(new ScriptedTransaction(rows(1, "t", 2), BATCH, Changes.storing(1, "table")));

        assertThat(batches.get(1).checkpoint()).extracting(CheckpointEntry::key).containsExactly("position");
        assertThat(batches.get(2).checkpoint()).extracting(CheckpointEntry::key).containsExactly("table", "position");
    }

    @Test
    void largeEntriesAtOnePositionAreHandedOverOneByOneWithTheirWeight() {
        Boundary chunk = new Boundary(position(0), List.of(new CheckpointEntry("xa", new byte[5000])), List.of());

        read(chunk, chunk, chunk);

        assertThat(batches.subList(1, batches.size())).hasSize(3).allMatch(batch -> batch.bytes() > 5000);
    }

    @Test
    void aSkipLeavesOutItsTransactionAndIsSpentWithItsPosition() {
        restartWith(new Skip("0-1-2").toEntry());

        readUntilCut(commit(1, 1), commit(2, 1).failing(new TransientException("cut")));
        assertThat(checkpoint.skip()).isNotNull();
        read(commit(2, 1), commit(3, 1));

        assertThat(identities(batches)).containsExactly("0-1-1/t/0", "0-1-3/t/0");
        assertThat(last().entries()).containsExactly(CheckpointEntry.removal("skip"));
    }

    @Test
    void aSkipThatAcceptedAServerLeavesOutNothing() {
        restartWith(new Skip("0-1-1").toEntry());

        read(new StreamItem.Connected("db2:3306", "db2", true), commit(1, 1));

        assertThat(identities(batches)).containsExactly("0-1-1/t/0");
        assertThat(last().entries()).containsExactly(CheckpointEntry.removal("skip"));
    }

    @Test
    void aReconnectRepeatsNothingOfATransactionThatWasCut() {
        readUntilCut(commit(1, 1), cut(rows(2, "a", 4)));
        read(transaction(2, rows(2, "a", 4)));

        assertThat(identities(batches))
                .containsExactly("0-1-1/t/0", "0-1-2/a/0", "0-1-2/a/1", "0-1-2/a/2", "0-1-2/a/3");
        assertThat(last().progress().unfinished()).isEmpty();
    }

    @Test
    void aRestartUnderAWiderFilterRepeatsNothingAndDeliversTheNewTable() {
        restartInside(rows(1, "b", 3));

        read(transaction(1, rows(1, "a", 1), rows(1, "b", 3)));

        assertThat(identities(batches)).containsExactly("0-1-1/a/0", "0-1-1/b/2");
    }

    @Test
    void markersComeOnceAndRowsKeepTheirOrderAcrossARestartInsideATransaction() {
        extras = new Extras(true, Duration.ZERO, false);
        restartInside(rows(1, "a", 3));

        read(transaction(1, rows(1, "a", 3), rows(1, "b", 1)), new Boundary(position(2)), commit(3, 1));

        assertThat(events())
                .extracting(event -> event instanceof RowChange row
                        ? row.table() + " " + row.order().inTransaction() + "/"
                                + row.order().inTable()
                        : event.type() + " " + ((TransactionMarker) event).counts())
                .containsExactly("a 3/3", "b 4/1", "END {shop.a=3, shop.b=1}", "BEGIN {}", "t 1/1", "END {shop.t=1}");
    }

    @Test
    void heartbeatsComeBetweenTransactionsOnly() {
        extras = new Extras(false, Duration.ofNanos(1), false);

        read(transaction(1, rows(1, "a", 3)), IDLE);

        assertThat(events().stream()
                        .map(event -> event.type().name().substring(0, 1))
                        .collect(Collectors.joining()))
                .matches("H+IIIH+");
        assertThat(last().progress()).isEqualTo(new Progress(position(1), List.of()));
    }

    @Test
    void aCutTransactionIsRememberedWhileAnotherServerSendsOthersFirst() {
        restartInside(rows(1, "a", 3));
        MariaDbGtid other = new MariaDbGtid(7, 2, 1);
        Position after = new Position(GtidPosition.parse("0-1-0,7-2-1"), new FilePosition("other.000009", 9999), "db2");

        read(new ScriptedTransaction(List.of(row(other, "a", 0), row(other, "a", 1)), BATCH, new Boundary(after)));
        assertThat(identities(batches)).containsExactly("7-2-1/a/0", "7-2-1/a/1");
        restartWith(last().progress().toEntry());
        read(transaction(1, rows(1, "a", 3)));

        assertThat(identities(batches)).containsExactly("0-1-1/a/2");
    }

    @Test
    void aCutTransactionThatIsNowFilteredOutIsForgottenOnceItHasPassed() {
        restartInside(rows(1, "a", 3));

        read(new Boundary(position(1)));

        assertThat(batches)
                .extracting(batch -> batch.progress().unfinished().size())
                .containsExactly(1, 0);
    }

    @Test
    void aRedefinitionInsideACutTransactionComesOnceAndLeavesTheRowsCounted() {
        List<ChangeEvent> start = join(rows(1, "a", 3), List.of(redefinition(1, "a")));
        List<ChangeEvent> rest = List.of(redefinition(1, "b"), row(1, "a", 3), row(1, "b", 0));
        restartInside(join(start, rest.subList(0, 1)));

        read(transaction(1, start, rest));

        assertThat(identities(batches)).containsExactly("0-1-1/b/-1", "0-1-1/a/3", "0-1-1/b/0");
    }

    @Test
    void snapshotRowsAreNeitherSplitNorTakenForRepeats() {
        restartInside(rows(1, "t", 5));
        RowChange like = (RowChange) row(1, "t", 0);
        RowChange copied = new RowChange(
                ChangeType.SNAPSHOT, like.definition(), null, null, null, like.transaction(), 0, 0, 0, false);

        read(new SnapshotRows(
                changes -> Collections.nCopies(3, copied).forEach(row -> changes.accept(row, BATCH)), List.of()));

        assertThat(batches).extracting(batch -> batch.events().size()).containsExactly(0, 3);
        assertThat(events()).extracting(ChangeEvent::last).containsExactly(false, false, true);
    }

    @Test
    void theSnapshotIsShownEvenTheChangesThatAreRepeats() {
        restartInside(rows(1, "t", 3));
        List<ChangeEvent> shown = new ArrayList<>();
        snapshot = new Snapshot() {
            @Override
            public void note(ChangeEvent change, int size) {
                shown.add(change);
            }
        };

        read(transaction(1, rows(1, "t", 3)));

        assertThat(shown).hasSize(3);
        assertThat(events()).hasSize(1);
    }

    @Test
    void onlyASinkThatAsksGetsMarkers() {
        read(end());
        assertThat(events()).extracting(ChangeEvent::type).containsExactly(ChangeType.SNAPSHOT_END);

        batches.clear();
        copies = new CopyPolicy(false, null);
        read(end());
        assertThat(events()).isEmpty();
    }

    @Test
    void aTransactionThatIsHeldBackFollowsTheCopy() {
        Deque<StreamItem> rest = new ArrayDeque<>(List.of(end()));
        snapshot = new Snapshot() {
            @Override
            public boolean holdsBack(CommittedTransaction next) {
                return !rest.isEmpty();
            }

            @Override
            public List<StreamItem> stepBefore(CommittedTransaction next) {
                return List.of(rest.remove());
            }
        };

        read(commit(1, 1));

        assertThat(events()).extracting(ChangeEvent::type).containsExactly(ChangeType.SNAPSHOT_END, ChangeType.INSERT);
    }

    @Test
    void aStaleTableIsCopiedAgainOnlyOnceItsTransactionHasEnded() {
        TableName table = new TableName("shop", "t");
        List<TableName> asked = new ArrayList<>();
        copies = new CopyPolicy(true, change -> Set.of(table));
        snapshot = new Snapshot() {
            @Override
            public void copyAgain(TableName stale) {
                asked.add(stale);
            }
        };
        List<ChangeEvent> changes = List.of(redefinition(1, "t"), redefinition(1, "t"));

        readUntilCut(commit(1, 1), cut(changes));
        assertThat(asked).isEmpty();
        read(transaction(2, changes));

        assertThat(asked).containsExactly(table);
    }

    private static SnapshotRows end() {
        RowChange like = (RowChange) row(1, "t", 0);
        SnapshotMarker marker =
                new SnapshotMarker(ChangeType.SNAPSHOT_END, like.definition(), like.transaction(), false);
        return new SnapshotRows(changes -> changes.accept(marker, 1), List.of());
    }

    private static List<ChangeEvent> rows(long transaction, String table, int count) {
        return LongStream.range(0, count)
                .mapToObj(index -> row(transaction, table, index))
                .toList();
    }

    private static List<ChangeEvent> join(List<ChangeEvent> first, List<ChangeEvent> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Two of its changes fill a batch. */
    private static ScriptedTransaction transaction(long number, List<ChangeEvent> changes) {
        return new ScriptedTransaction(changes, BATCH / 2, new Boundary(position(number)));
    }

    private static ScriptedTransaction transaction(long number, List<ChangeEvent> first, List<ChangeEvent> second) {
        return transaction(number, join(first, second));
    }

    private static ScriptedTransaction cut(List<ChangeEvent> changes) {
        return transaction(0, changes).failing(new TransientException("cut"));
    }

    /** Connects at the checkpoint's position, or else at the first. */
    private void read(StreamItem... items) {
        Deque<StreamItem> script = new ArrayDeque<>(List.of(items));
        script.addFirst(new Boundary(Objects.requireNonNullElse(checkpoint.position(), position(0))));
        script.addLast(new StreamItem.CaughtUp());
        run(script::remove);
    }

    private void readUntilCut(StreamItem... items) {
        assertThatThrownBy(() -> read(items)).hasMessage("cut");
    }

    private void run(LogReader reader) {
        Batcher batcher = new Batcher(checkpoint, BATCH, null, batches::add);
        try {
            new SinkStages(
                            new ChangeStream.Reading(reader, snapshot),
                            new AppliedRules(Rules.NONE, CheckpointStore.NONE),
                            copies,
                            checkpoint,
                            batcher,
                            new SinkMeter("test"),
                            extras)
                    .run();
        } finally {
            batcher.end();
        }
    }

    private void restartInside(List<ChangeEvent> changes) {
        readUntilCut(cut(changes));
        restartWith(last().progress().toEntry());
    }

    private void restartWith(CheckpointEntry entry) {
        stored.put(entry);
        stored.commit();
        batches.clear();
        checkpoint = new PendingCheckpoint(stored);
    }

    private ChangeBatch last() {
        return batches.get(batches.size() - 1);
    }

    private List<ChangeEvent> events() {
        return batches.stream().flatMap(batch -> batch.events().stream()).toList();
    }
}
