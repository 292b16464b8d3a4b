package dev.tailrace.sink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.json.JsonFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class KafkaSinkTest {
    private final Items items = new Items();
    private final HeldCommitter committer = new HeldCommitter();

    @AutoClose
    final KafkaSink sink = new KafkaSink(committer, JsonFormat.DEFAULT, Optional.empty());

    @BeforeEach
    void open() {
        sink.open();
    }

    @Test
    void batchesThatGatherDuringACommitShareTheNext() {
        CompletableFuture<?> first = write(batch(1));
        committer.entered.acquireUninterruptibly();
        write(batch(2));
        CompletableFuture<?> last = write(batch(3));
        assertThat(first).isNotDone();

        committer.allowed.release(2);
        last.join();

        assertThat(committer.commits).containsExactly(1, 2);
    }

    @Test
    void aFailureAfterACommitIsDurableReachesOnlyItsLastBatch() {
        committer.hanging = true;
        write(batch(1));
        committer.entered.acquireUninterruptibly();
        CompletableFuture<?> early = write(batch(2));
        Batch last = batch(3);
        CompletableFuture<?> late = write(last);

        committer.allowed.release(3);

        assertThatThrownBy(late::join).hasCauseInstanceOf(TransientException.class);
        assertThat(early).isCompleted();
        write(last).join();
    }

    @Test
    void afterAFailureNoBatchPassesTheOneThatFailed() {
        Batch first = batch(1);
        Batch second = batch(2);
        committer.failing = true;
        committer.allowed.release(3);
        assertThatThrownBy(write(first)::join).hasCauseInstanceOf(TransientException.class);
        committer.failing = false;

        assertThatThrownBy(write(second)::join).hasCauseInstanceOf(TransientException.class);
        assertThat(committer.commits).isEmpty();

        write(first).join();
        write(second).join();
        assertThat(committer.commits).containsExactly(1, 1);
    }

    private CompletableFuture<?> write(Batch batch) {
        return sink.write(batch).toCompletableFuture();
    }

    private Batch batch(int id) {
        return MemoryBatch.of(items.insert(id, "name"));
    }

    /** Commits when it is allowed to, and notes how many batches each commit had. */
    private static final class HeldCommitter implements Committer {
        final Semaphore entered = new Semaphore(0);
        final Semaphore allowed = new Semaphore(0);
        final List<Integer> commits = new CopyOnWriteArrayList<>();
        volatile boolean failing;
        volatile boolean hanging;
        private int open;

        @Override
        public void check() {}

        @Override
        public void send(Batch batch) {
            open++;
        }

        @Override
        public void commit(Runnable whenDurable) {
            int batches = open;
            open = 0;
            entered.release();
            allowed.acquireUninterruptibly();
            if (failing) {
                throw new TransientException("Down.");
            }
            commits.add(batches);
            whenDurable.run();
            if (batches > 1 && hanging) {
                throw new TransientException("No marker.");
            }
        }

        @Override
        public void close() {}
    }
}
