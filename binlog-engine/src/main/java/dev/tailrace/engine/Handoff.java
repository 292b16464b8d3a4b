package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.DestinationClosedException;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The sink behind a {@link ChangeFollower}. It acknowledges a batch when the caller comes back for more. */
final class Handoff implements ChangeSink {
    private Iterator<ChangeEvent> events = Collections.emptyIterator();
    private CompletableFuture<Void> acknowledgement = CompletableFuture.completedFuture(null);
    private boolean ended;
    private @Nullable RuntimeException failure;

    @Override
    public synchronized CompletionStage<?> write(Batch batch) {
        if (ended) {
            throw closed();
        }
        events = batch.events().iterator();
        acknowledgement = new CompletableFuture<>();
        notifyAll();
        return acknowledgement;
    }

    synchronized @Nullable ChangeEvent poll(long nanos) throws InterruptedException {
        if (!events.hasNext()) {
            acknowledgement.complete(null);
            long start = System.nanoTime();
            for (long left = nanos; left > 0 && !events.hasNext() && !ended; ) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
                left = nanos - (System.nanoTime() - start);
            }
        }
        throwIfFailed();
        return events.hasNext() ? events.next() : null;
    }

    /** Only the first call counts, and returns true. */
    synchronized boolean end(@Nullable RuntimeException cause) {
        if (ended) {
            return false;
        }
        ended = true;
        failure = cause;
        events = Collections.emptyIterator();
        acknowledgement.completeExceptionally(closed());
        notifyAll();
        return true;
    }

    synchronized boolean hasEnded() {
        return ended && failure == null;
    }

    synchronized void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    private static DestinationClosedException closed() {
        return new DestinationClosedException("The follower is closed.");
    }
}
