package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.sink.DestinationClosedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * For a sink whose consumer pulls: holds what one write has made until another thread takes it, and gives that write
 * its acknowledgement. Such a sink has one batch in flight.
 */
public final class Handoff<T> {
    private @Nullable T waiting;
    private CompletableFuture<Void> acknowledgement = CompletableFuture.completedFuture(null);
    private volatile boolean closed;

    /** The stage fails with a {@link DestinationClosedException} if the consumer leaves first. */
    public synchronized CompletionStage<?> offer(T item) {
        waiting = item;
        acknowledgement = new CompletableFuture<>();
        if (closed) {
            close();
        }
        notifyAll();
        return acknowledgement;
    }

    /** Null if nothing came in time, or once this is closed. */
    public synchronized @Nullable T poll(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        for (long left = nanos; left > 0 && waiting == null && !closed; left = nanos - (System.nanoTime() - start)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        T item = waiting;
        waiting = null;
        return item;
    }

    /** Vouches for what was taken last, and never for an item that still waits. */
    public synchronized void acknowledge() {
        if (waiting == null) {
            acknowledgement.complete(null);
        }
    }

    /** The consumer will take no more, so the engine need not wait. */
    public synchronized void close() {
        closed = true;
        waiting = null;
        acknowledgement.completeExceptionally(new DestinationClosedException("The consumer has left."));
        notifyAll();
    }

    public boolean isClosed() {
        return closed;
    }
}
