package dev.tailrace.engine.pipeline;

import static dev.tailrace.engine.pipeline.Changes.position;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Gauge;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.domain.stream.SnapshotRows;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.pipeline.ManualSink.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class ChangePipelineTest extends PipelineFixture {
    @Test
    void theStartIsStoredBeforeTheFirstEventIsDelivered() throws Exception {
        input.thenConnectAt(4).thenCommit(5, 1);
        start();

        assertThat(sink.next().events()).containsExactly("0-1-5/t/0");
        assertThat(store.position()).isEqualTo(position(4));
    }

    @Test
    void theCheckpointMovesWhileRunningButOnlyPastTheUnbrokenAcknowledgedPrefix() throws Exception {
        List<Write> writes = startWithThreeBatchesInFlight();

        writes.get(2).acknowledge();
        writes.get(0).acknowledge();
        await(() -> !store.position().equals(position(0)));
        assertThat(store.position()).isEqualTo(position(1));

        writes.get(1).acknowledge();
        pipeline.stop();
        run.get();
        assertThat(store.position()).isEqualTo(position(3));
        assertThat(count("rows")).isEqualTo(3);
    }

    @Test
    void aTransientFailureRepeatsThatBatchAndAllLaterOnesInOrder() throws Exception {
        List<Write> writes = startWithThreeBatchesInFlight();

        writes.get(0).acknowledge();
        writes.get(2).acknowledge();
        writes.get(1).outcome().completeExceptionally(new TransientException("busy"));

        assertThat(sink.next().batch()).isSameAs(writes.get(1).batch());
        assertThat(sink.next().batch()).isSameAs(writes.get(2).batch());
        assertThat(count("retries")).isEqualTo(1);
    }

    @Test
    void aSinkThatFailsForGoodIsClosedAndKeepsItsLastCheckpoint() throws Exception {
        List<Write> writes = startWithThreeBatchesInFlight();

        writes.get(0).acknowledge();
        writes.get(1).outcome().completeExceptionally(new TailraceException("refused"));

        assertFailsWith("refused");
        assertThat(store.position()).isEqualTo(position(1));
        assertThat(sink.closed).isTrue();
        assertThat(count("in_flight_bytes")).isZero();
    }

    @Test
    void aSinkThatNeverAcknowledgesIsRetriedUpToTheLimit() {
        ackTimeout = SHORT;
        input.thenConnectAt(0).thenCommit(1, 1);
        start();

        assertFailsWith("Gave up after 2 retries. The sink did not acknowledge");
        assertThat(sink.writes).hasSize(3);
        assertThat(store.position()).isEqualTo(position(0));
    }

    @Test
    void aStalledSinkHoldsTheReaderBackAndThenGetsGrownBatches() throws Exception {
        input.thenConnectAt(0);
        for (int number = 1; number <= 1000; number++) {
            input.thenCommit(number, 1000);
        }
        start();
        Write stalled = sink.next();
        await(() -> count("in_flight_bytes") > IN_FLIGHT - 2000 && input.reader.getState() == Thread.State.WAITING);
        assertThat(count("in_flight_bytes")).isLessThanOrEqualTo(IN_FLIGHT);
        assertThat(input.stepsLeft()).isGreaterThan(1800);

        stalled.acknowledge();

        assertThat(sink.next().events()).hasSizeGreaterThan(1);
    }

    @Test
    void anEventLargerThanTheBoundPassesAlone() throws Exception {
        input.thenConnectAt(0).thenCommit(1, 10 * IN_FLIGHT).thenCommit(2, 1);
        start();

        assertThat(sink.next().acknowledge().events()).containsExactly("0-1-1/t/0");
        assertThat(sink.next().acknowledge().events()).containsExactly("0-1-2/t/0");
    }

    @Test
    void aStopAbandonsASinkThatBlocksAndStoresWhatItAcknowledged() throws Exception {
        startWithASinkThatBlocksOnItsSecondBatch();

        pipeline.stop();

        run.get();
        assertThat(store.position()).isEqualTo(position(1));
    }

    @Test
    void aSinkThatBlocksIsTimedOutOnceItsRetriesWouldBeSpent() throws Exception {
        ackTimeout = SHORT;
        startWithASinkThatBlocksOnItsSecondBatch();

        assertFailsWith("has been blocked");
        assertThat(store.position()).isEqualTo(position(1));
    }

    @Test
    void whenTheSourceFailsForGoodEveryWholeTransactionBeforeItIsDeliveredAndStored() throws Exception {
        input.thenConnectAt(0)
                .then(Changes.commit(1, 1))
                .then(new ScriptedTransaction(List.of(Changes.row(2, "t", 0), Changes.row(2, "t", 1)), 1, null)
                        .failing(new DecodeException("bad checksum")));
        start();

        assertThat(sink.next().acknowledge().events()).containsExactly("0-1-1/t/0");
        assertFailsWith("bad checksum");
        assertThat(store.position()).isEqualTo(position(1));
    }

    @Test
    void aNewSinkWaitsForAServerThatIsDown() throws Exception {
        input.thenFail(new TransientException("refused")).thenConnectAt(0).thenCommit(1, 1);
        start();

        assertThat(sink.next().events()).containsExactly("0-1-1/t/0");
        assertThat(count("reconnects")).isOne();
    }

    @Test
    void aRunThatEndsByItselfDoesNotWaitForAServerThatIsDown() {
        input.ends = true;
        input.thenFail(new TransientException("refused"));
        start();

        assertFailsWith("refused");
        assertThat(count("reconnects")).isZero();
    }

    @Test
    void withACheckpointTheServerIsWaitedForAndOnlyFailuresInARowCount() throws Exception {
        store.put(new Progress(position(7), List.of()).toEntry());
        store.commit();
        TransientException down = new TransientException("down");
        input.thenFail(down).thenFail(down).thenConnectAt(7).thenCommit(8, 1);
        input.thenFail(down).thenFail(down).thenFail(down);
        start();

        sink.next().acknowledge();
        assertFailsWith("Gave up after 2 retries. down");
        assertThat(input.resumedAt).isEqualTo(position(7));
        assertThat(count("reconnects")).isEqualTo(4);
    }

    @Test
    void aFullDiskStopsThePipelineAndCommitsNoPartOfABatch() {
        store.keyThatFillsTheDisk = "second";
        input.thenConnectAt(0).then(Changes.storing(1, "first", "second"), new StreamItem.Idle());
        start();

        assertFailsWith("No space left");
        assertThat(store.keys()).containsExactly("position");
        assertThat(store.position()).isEqualTo(position(0));
    }

    @Test
    void aStalledServerShowsInTheStateUntilItKeepsUp() throws Exception {
        input.then(new StreamItem.Connected("db1:3306", "db1", false))
                .thenConnectAt(0)
                .then(new StreamItem.HostHealth(new TailraceException("stopped")));
        start();
        Gauge<?> state = metrics.getGauges().get("sinks.test.state");
        await(() -> state.getValue().equals("server_stalled"));

        input.then(new StreamItem.HostHealth(null)).thenCommit(1, 1);

        sink.next();
        assertThat(state.getValue()).isEqualTo("streaming");
    }

    @Test
    void aCopyHearsThatItsEndIsStoredOnlyOnceItIs() throws Exception {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        input.thenConnectAt(0)
                .then(Changes.commit(1, 1), new SnapshotRows(rows -> {}, List.of(), stored), new StreamItem.Idle());
        start();

        Write write = sink.next();
        await(() -> store.keys().contains("position"));
        assertThat(stored).isNotDone();

        write.acknowledge();
        assertThat(stored.thenApply(any -> store.position()).get()).isEqualTo(position(1));
    }

    @Test
    void aSnapshotShowsAtOnceButCountsOnlyAcknowledgedRows() throws Exception {
        TableName table = new TableName("shop", "t");
        input.thenConnectAt(0)
                .then(
                        new SnapshotProgress(1, table, 0, 1),
                        Changes.commit(1, 1),
                        new SnapshotProgress(0, table, 1, 1),
                        new StreamItem.Idle());
        start();

        Write write = sink.next();
        assertThat(pipeline.meter().snapshot()).isEqualTo(new SnapshotProgress(1, table, 0, 1));

        write.acknowledge();
        await(() -> count("snapshot_tables_left") == 0);
        assertThat(count("snapshot_table_rows")).isOne();
    }

    @Test
    void aSinkIsSyncedBeforeTheCheckpointAndTakesBatchesMeanwhileWhoseEntriesWaitForTheNext() throws Exception {
        FileSink file = startWithASinkThatIsSyncing();
        assertThat(store.position()).isEqualTo(position(0));

        input.then(
                new ScriptedTransaction(List.of(Changes.row(2, "t", 0)), 1, Changes.storing(2, "later")),
                new StreamItem.Idle());
        sink.next().acknowledge();
        await(() -> count("in_flight_bytes") == 0);
        pipeline.stop();
        file.current.complete(null);

        CompletableFuture<Void> last = file.syncs.take();
        assertThat(store.position()).isEqualTo(position(1));
        assertThat(store.keys()).containsExactly("position");
        assertThat(sink.closed).isFalse();
        last.complete(null);
        run.get();
        assertThat(store.position()).isEqualTo(position(2));
        assertThat(store.keys()).contains("later");
    }

    @Test
    void aFailedSyncStopsTheSinkAndIsNotTriedAgain() throws Exception {
        FileSink file = startWithASinkThatIsSyncing();

        file.current.completeExceptionally(new TailraceException("Input/output error"));

        assertFailsWith("Input/output error");
        assertThat(store.position()).isEqualTo(position(0));
        assertThat(file.syncs).isEmpty();
    }

    @Test
    void aSinkThatCannotBeSyncedYetIsAskedAgain() throws Exception {
        FileSink file = startWithASinkThatIsSyncing();

        file.current.completeExceptionally(new TransientException("later"));

        CompletableFuture<Void> again = file.syncs.take();
        assertThat(store.position()).isEqualTo(position(0));
        again.complete(null);
        await(() -> store.position().equals(position(1)));
    }

    /** Each sync lasts until the test ends it. */
    private static final class FileSink extends ManualSink implements SyncingSink {
        final BlockingQueue<CompletableFuture<Void>> syncs = new LinkedBlockingQueue<>();
        volatile CompletableFuture<Void> current;

        @Override
        public void sync() {
            current = new CompletableFuture<>();
            syncs.add(current);
            Failures.await(current);
        }
    }

    private FileSink startWithASinkThatIsSyncing() throws InterruptedException {
        FileSink file = new FileSink();
        sink = file;
        input.thenConnectAt(0).thenCommit(1, 1);
        start();
        sink.next().acknowledge();
        assertThat(file.syncs.take()).isNotDone();
        return file;
    }

    private void startWithASinkThatBlocksOnItsSecondBatch() throws InterruptedException {
        stopTimeout = SHORT;
        CountDownLatch blocked = new CountDownLatch(1);
        sink = new ManualSink() {
            @Override
            public CompletionStage<?> write(Batch batch) {
                if (Changes.identities(List.of(batch)).contains("0-1-2/t/0")) {
                    blocked.countDown();
                    endOfTest.join();
                }
                return CompletableFuture.completedFuture(null);
            }
        };
        input.thenConnectAt(0).thenCommit(1, IN_FLIGHT).thenCommit(2, IN_FLIGHT);
        start();
        blocked.await();
    }

    private List<Write> startWithThreeBatchesInFlight() throws InterruptedException {
        sink.window = 3;
        input.thenConnectAt(0);
        start();
        List<Write> writes = new ArrayList<>();
        for (int number = 1; number <= 3; number++) {
            input.thenCommit(number, 1);
            writes.add(sink.next());
        }
        return writes;
    }
}
