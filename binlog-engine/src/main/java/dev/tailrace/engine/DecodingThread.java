package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.pipeline.BoundedQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a {@link BinlogParser}, one at a time, and passes their events to the parser's caller. */
final class DecodingThread implements ChangeConsumer {
    /** Events pass in parcels of about this size, so that the two threads seldom meet at the lock. */
    private static final long PARCEL_BYTES = 64 << 10;

    private record Parcel(List<ChangeEvent> events, long bytes) implements BoundedQueue.Sized {}

    private final ExecutorService executor = Executors.newSingleThreadExecutor(Daemons.named("tailrace-parser"));
    private final BoundedQueue<Parcel> queue;
    private final long parcelBytes;

    // The decoder's alone.
    private List<ChangeEvent> filling = new ArrayList<>();
    private long fillingBytes;

    /** The caller's alone. */
    private Iterator<ChangeEvent> taken = Collections.emptyIterator();

    private volatile boolean busy;
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    DecodingThread(long maxQueuedBytes) {
        queue = new BoundedQueue<>(Math.max(maxQueuedBytes, 0), bytes -> {});
        parcelBytes = Math.min(PARCEL_BYTES, maxQueuedBytes);
    }

    /** Waits for the last step to end. False if there can be no more, after a failure or {@link #close}. */
    boolean awaitIdle() {
        awaitWhile(() -> busy && !queue.isOverBound());
        boolean stillBusy = busy;
        if (closed || failure != null) {
            return false;
        }
        if (stillBusy) {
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
            queue.cancel();
            executor.execute(lastStep);
            executor.shutdown();
        }
    }

    private Iterator<ChangeEvent> takeParcel() {
        awaitWhile(() -> busy && queue.isEmpty());
        Parcel parcel = queue.poll(Long.MAX_VALUE);
        if (parcel != null) {
            queue.release(parcel);
            return parcel.events.iterator();
        }
        RuntimeException outcome = failure;
        if (outcome != null && !closed) {
            throw outcome;
        }
        return Collections.emptyIterator();
    }

    private void run(Runnable step) {
        try {
            try {
                step.run();
            } finally {
                queueParcel();
            }
        } catch (RuntimeException | Error e) {
            failure = Failures.unchecked(e);
        } finally {
            busy = false;
            queue.wake();
        }
    }

    @Override
    public void accept(ChangeEvent event, int size) {
        filling.add(event);
        fillingBytes += size;
        if (fillingBytes > parcelBytes) {
            queueParcel();
        }
    }

    private void queueParcel() {
        if (!filling.isEmpty()) {
            Parcel parcel = new Parcel(filling, fillingBytes);
            filling = new ArrayList<>();
            fillingBytes = 0;
            queue.put(parcel);
        }
    }

    // Each wait lasts only as long as some decoding, so an interrupt is kept for the caller rather than acted on.
    private void awaitWhile(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!closed && condition.getAsBoolean()) {
            try {
                queue.awaitNews(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
