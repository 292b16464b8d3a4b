package dev.tailrace.engine.pipeline;

import static dev.tailrace.engine.pipeline.Changes.commit;
import static dev.tailrace.engine.pipeline.Changes.identities;
import static dev.tailrace.engine.pipeline.Changes.position;
import static dev.tailrace.engine.pipeline.Changes.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ReadingObserver;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private static final int BATCH = 1000;

    private final List<ChangeBatch> batches = new ArrayList<>();
    private Batcher batcher = connect(null);

    @Test
    void whileCatchingUpManyTransactionsShareOneBatch() {
        for (int number = 1; number <= 25; number++) {
            commit(batcher, number, 100);
        }

        assertThat(batches).extracting(batch -> batch.events().size()).containsExactly(0, 10, 10);
        assertThat(progress()).isEqualTo(new Progress(position(20), List.of()));
    }

    @Test
    void snapshotRowsAreNeitherSplitNorTakenForRepeats() {
        report(1, "t", 0, 4, false);
        restart();
        for (int index = 0; index < 3; index++) {
            RowChange row = (RowChange) row(1, "t", index, false);
            batcher.onChange(
                    new RowChange(
                            ChangeType.SNAPSHOT,
                            row.definition(),
                            null,
                            null,
                            null,
                            row.transaction(),
                            0,
                            index,
                            index,
                            index == 2),
                    BATCH);
        }
        batcher.onPosition(position(0));

        assertThat(batches).extracting(batch -> batch.events().size()).containsExactly(0, 3);
    }

    @Test
    void anIdleSourceHandsOverAtOnceAndOnlyOnce() {
        commit(batcher, 1, 1);
        batcher.onIdle();
        batcher.onIdle();

        assertThat(batches).hasSize(2);
        assertThat(identities(batches)).containsExactly("0-1-1/t/0");
    }

    @Test
    void thePositionMovesThroughFilteredTransactionsThoughTheSourceIsNeverIdle() {
        for (long number = 1; batches.size() < 2; number++) {
            batcher.onPosition(position(number));
        }

        assertThat(progress().position()).isNotEqualTo(position(0));
    }

    @Test
    void anEntryCountsOnlyWithTheNextPosition() {
        batcher.onCheckpointEntry(new CheckpointEntry("table", new byte[1]));
        batcher.onChange(row(1, "t", 0, false), BATCH);
        assertThat(batches).hasSize(2).allMatch(batch -> batch.entries().isEmpty());

        batcher.onChange(row(1, "t", 1, true), BATCH);
        batcher.onPosition(position(1));

        assertThat(batches.get(2).checkpoint()).extracting(CheckpointEntry::key).containsExactly("table", "position");
    }

    @Test
    void largeEntriesAtOnePositionAreHandedOverOneByOneWithTheirWeight() {
        for (int part = 0; part < 3; part++) {
            batcher.onCheckpointEntry(new CheckpointEntry("xa/" + part, new byte[5000]));
            batcher.onPosition(position(0));
        }

        assertThat(batches.subList(1, batches.size())).hasSize(3).allMatch(batch -> batch.bytes() > 5000);
    }

    @Test
    void aReconnectRepeatsNothingOfATransactionThatWasCut() {
        commit(batcher, 1, 1);
        batcher.onCheckpointEntry(new CheckpointEntry("void", new byte[1]));
        report(2, "a", 0, 3, false);
        batcher.disconnected();

        batcher.onPosition(position(1));
        report(2, "a", 0, 4, true);
        batcher.onPosition(position(2));
        batcher.onIdle();

        assertThat(identities(batches))
                .containsExactly("0-1-1/t/0", "0-1-2/a/0", "0-1-2/a/1", "0-1-2/a/2", "0-1-2/a/3");
        assertThat(batches).allMatch(batch -> batch.entries().isEmpty());
        assertThat(progress().unfinished()).isEmpty();
    }

    @Test
    void aRestartUnderAWiderFilterRepeatsNothingAndDeliversTheNewTable() {
        report(1, "b", 0, 2, false);
        restart();

        report(1, "a", 0, 1, false);
        report(1, "b", 0, 3, true);
        batcher.onPosition(position(1));

        assertThat(identities(batches)).containsExactly("0-1-1/a/0", "0-1-1/b/2");
    }

    @Test
    void aCutTransactionIsRememberedWhileAnotherServerSendsOthersFirst() {
        report(1, "a", 0, 2, false);
        restart();
        MariaDbGtid other = new MariaDbGtid(7, 2, 1);
        batcher.onChange(row(other, "a", 0, false), BATCH);
        batcher.onChange(row(other, "a", 1, true), BATCH);
        batcher.onPosition(
                new Position(GtidPosition.parse("0-1-0,7-2-1"), new FilePosition("other.000009", 9999), "db2"));
        assertThat(identities(batches)).containsExactly("7-2-1/a/0", "7-2-1/a/1");
        restart();

        report(1, "a", 0, 3, true);
        batcher.onPosition(position(1));
        batcher.onIdle();

        assertThat(identities(batches)).containsExactly("0-1-1/a/2");
    }

    @Test
    void aCutTransactionThatIsNowFilteredOutIsForgottenOnceItHasPassed() {
        report(1, "a", 0, 2, false);
        restart();
        assertThat(progress().unfinished()).hasSize(1);

        batcher.onPosition(position(1));
        batcher.onIdle();

        assertThat(progress().unfinished()).isEmpty();
    }

    @Test
    void aRedefinitionInsideACutTransactionComesOnceAndLeavesTheRowsCounted() {
        report(1, "a", 0, 3, false);
        batcher.onChange(Changes.redefinition(1, "a"), BATCH);
        restart();

        report(1, "a", 0, 3, false);
        batcher.onChange(Changes.redefinition(1, "a"), 1);
        batcher.onChange(Changes.redefinition(1, "b"), 1);
        report(1, "a", 3, 4, false);
        report(1, "b", 0, 1, true);
        batcher.onPosition(position(1));

        assertThat(identities(batches)).containsExactly("0-1-1/b/-1", "0-1-1/a/3", "0-1-1/b/0");
    }

    /** Two of these events fill a batch. */
    private void report(long transaction, String table, int from, int to, boolean ends) {
        for (int index = from; index < to; index++) {
            batcher.onChange(row(transaction, table, index, ends && index == to - 1), BATCH / 2);
        }
    }

    private void restart() {
        CheckpointStore stored = new MemoryStore();
        stored.put(progress().toEntry());
        stored.commit();
        batches.clear();
        batcher = connect(Progress.in(stored));
    }

    private Batcher connect(Progress stored) {
        Batcher connected = new Batcher(stored, BATCH, batches::add, () -> {}, new ReadingObserver() {});
        connected.onPosition(stored == null ? position(0) : stored.position());
        return connected;
    }

    private Progress progress() {
        return batches.get(batches.size() - 1).progress();
    }
}
