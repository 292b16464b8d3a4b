package dev.tailrace.engine.pipeline;

import static dev.tailrace.engine.pipeline.Changes.position;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.pipeline.ManualSink.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A pipeline whose sink keeps the checkpoint. */
class CheckpointingSinkTest extends PipelineFixture {
    @Test
    void aCheckpointingSinkResumesFromItsOwnCheckpointAndHearsOfQuietPositions() throws Exception {
        KeepingSink keeper = new KeepingSink();
        keeper.own.put(new Progress(position(7), List.of()).toEntry());
        keeper.own.commit();
        sink = keeper;
        input.thenConnectAt(9);
        start();

        Write write = sink.next().acknowledge();
        write.batch().checkpoint().forEach(keeper.own::put);
        keeper.own.commit();
        pipeline.stop();
        run.get();

        assertThat(input.resumedAt).isEqualTo(position(7));
        assertThat(keeper.own.position()).isEqualTo(position(9));
        assertThat(store.keys()).isEmpty();
    }

    @Test
    void aSinkOfWholeTransactionsGetsNoRepeatButIsReadForAgainFromItsCheckpoint() throws Exception {
        KeepingSink keeper = new KeepingSink();
        keeper.wholeTransactions = true;
        sink = keeper;
        List<ChangeEvent> rows = List.of(Changes.row(1, "t", 0), Changes.row(1, "t", 1), Changes.row(1, "t", 2));
        input.thenConnectAt(0).then(new ScriptedTransaction(rows, IN_FLIGHT / 4, new Boundary(position(1))));
        start();
        sink.next().acknowledge().batch().checkpoint().forEach(keeper.own::put);
        keeper.own.commit();
        Write part = sink.next().acknowledge();
        Write lost = sink.next();
        await(() -> input.stepsLeft() == 0 && count("in_flight_bytes") > IN_FLIGHT / 2);

        lost.outcome().completeExceptionally(new TransientException("lost"));
        await(() -> position(0).equals(input.resumedAt));
        input.thenConnectAt(0).then(new ScriptedTransaction(rows, IN_FLIGHT / 4, new Boundary(position(1))));

        assertThat(part.batch().endsBetweenTransactions()).isFalse();
        List<Write> again = List.of(
                sink.next().acknowledge(),
                sink.next().acknowledge(),
                sink.next().acknowledge(),
                sink.next());
        assertThat(again).flatMap(Write::events).containsExactly("0-1-1/t/0", "0-1-1/t/1", "0-1-1/t/2");
        assertThat(again)
                .map(write -> write.batch().endsBetweenTransactions())
                .containsExactly(true, false, false, true);
    }

    @Test
    void aBatchEndsWithTheTransactionThatReachesTheSinksMostTables() throws Exception {
        sink = new KeepingSink();
        input.thenConnectAt(0);
        List<String> tables = List.of("a", "a", "b", "c", "d");
        for (int i = 1; i <= tables.size(); i++) {
            input.then(new ScriptedTransaction(
                    List.of(Changes.row(i, tables.get(i - 1), 0)), 1, new Boundary(position(i))));
        }

        start();
        sink.next().acknowledge();

        assertThat(sink.next().acknowledge().events()).containsExactly("0-1-1/a/0", "0-1-2/a/0", "0-1-3/b/0");
        assertThat(sink.next().events()).containsExactly("0-1-4/c/0", "0-1-5/d/0");
    }

    @Test
    void aCheckpointingSinkThatTimesOutIsNeverSentTheBatchAgain() {
        ackTimeout = SHORT;
        sink = new KeepingSink();
        input.thenConnectAt(0);
        start();

        assertFailsWith("did not acknowledge");
        assertThat(sink.writes).hasSize(1);
    }

    private static final class KeepingSink extends ManualSink implements CheckpointingSink {
        final MemoryStore own = new MemoryStore();
        boolean wholeTransactions;

        @Override
        public boolean commitsWholeTransactions() {
            return wholeTransactions;
        }

        @Override
        public int maxTablesPerBatch() {
            return 2;
        }

        @Override
        public Checkpoint storedCheckpoint() {
            return own;
        }
    }
}
