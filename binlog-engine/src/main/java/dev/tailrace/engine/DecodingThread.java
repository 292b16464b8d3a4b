package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a {@link BinlogParser}, one at a time, and passes their events to the parser's caller. */
final class DecodingThread implements ChangeConsumer {
    /** Events pass in parcels of about this size, so that the two threads seldom meet at the lock. */
    private static final long PARCEL_BYTES = 64 << 10;

    private static final class Parcel {
        final List<ChangeEvent> events = new ArrayList<>();
        long bytes;
    }

    private final ExecutorService executor = Executors.newSingleThreadExecutor(Daemons.named("tailrace-parser"));
    private final long maxQueuedBytes;

    /** The decoder's alone. */
    private Parcel filling = new Parcel();

    /** The caller's alone. */
    private Iterator<ChangeEvent> taken = Collections.emptyIterator();

    private final Deque<Parcel> queue = new ArrayDeque<>();
    private long queuedBytes;
    private boolean busy;
    private volatile boolean closed;
    private @Nullable RuntimeException failure;

    DecodingThread(long maxQueuedBytes) {
        this.maxQueuedBytes = Math.max(maxQueuedBytes, 0);
    }

    /** Waits for the last step to end. False if there can be no more, after a failure or {@link #close}. */
    synchronized boolean awaitIdle() {
        awaitWhile(() -> busy && !isFull());
        if (closed || failure != null) {
            return false;
        }
        if (busy) {
            throw new IllegalStateException(
                    "The queue is full. Poll until there is no event before giving more input.");
        }
        return true;
    }

    synchronized void start(Runnable step) {
        if (!closed) {
            busy = true;
            executor.execute(() -> run(step));
        }
    }

    /** Null once the last step has ended and all its events are taken. */
    @Nullable
    ChangeEvent poll() {
        if (!taken.hasNext()) {
            taken = takeParcel();
        }
        return !closed && taken.hasNext() ? taken.next() : null;
    }

    synchronized void close(Runnable lastStep) {
        if (!closed) {
            closed = true;
            queue.clear();
            notifyAll();
            executor.execute(lastStep);
            executor.shutdown();
        }
    }

    private synchronized Iterator<ChangeEvent> takeParcel() {
        awaitWhile(() -> busy && queue.isEmpty());
        Parcel parcel = queue.poll();
        if (parcel != null) {
            queuedBytes -= parcel.bytes;
            notifyAll();
            return parcel.events.iterator();
        }
        if (failure != null && !closed) {
            throw failure;
        }
        return Collections.emptyIterator();
    }

    private void run(Runnable step) {
        try {
            step.run();
            finish(null);
        } catch (RuntimeException | Error e) {
            finish(Failures.unchecked(e));
        }
    }

    private synchronized void finish(@Nullable RuntimeException outcome) {
        queueParcel();
        failure = outcome;
        busy = false;
        notifyAll();
    }

    @Override
    public void accept(ChangeEvent event, int size) {
        filling.events.add(event);
        filling.bytes += size;
        if (filling.bytes > Math.min(PARCEL_BYTES, maxQueuedBytes)) {
            queueParcel();
        }
        if (closed) {
            throw new CancellationException();
        }
    }

    private synchronized void queueParcel() {
        if (!closed && !filling.events.isEmpty()) {
            queue.add(filling);
            queuedBytes += filling.bytes;
            filling = new Parcel();
        }
        notifyAll();
        awaitWhile(this::isFull);
    }

    private boolean isFull() {
        return queuedBytes > maxQueuedBytes;
    }

    // Each wait lasts only as long as some decoding, so an interrupt is kept for the caller rather than acted on.
    private void awaitWhile(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!closed && condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
