package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** A sink whose batches the test acknowledges or fails. */
class ManualSink implements ChangeSink {
    record Write(Batch batch, CompletableFuture<Void> outcome) {
        List<String> events() {
            return Changes.identities(List.of(batch));
        }

        Write acknowledge() {
            outcome.complete(null);
            return this;
        }
    }

    final BlockingQueue<Write> writes = new LinkedBlockingQueue<>();
    int window = 1;
    volatile boolean closed;

    @Override
    public CompletionStage<?> write(Batch batch) {
        Write write = new Write(batch, new CompletableFuture<>());
        writes.add(write);
        return write.outcome;
    }

    @Override
    public int maxBatchesInFlight() {
        return window;
    }

    @Override
    public void close() {
        closed = true;
    }

    Write next() throws InterruptedException {
        return writes.take();
    }
}
