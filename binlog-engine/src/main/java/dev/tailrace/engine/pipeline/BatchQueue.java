package dev.tailrace.engine.pipeline;

import com.codahale.metrics.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Passes batches from the reading thread to the delivering one. A batch counts against the bound until it is
 * acknowledged, and one that is larger than the bound passes alone.
 */
final class BatchQueue {
    private final Deque<ChangeBatch> waiting = new ArrayDeque<>();
    private final Limits limits;
    private final Counter gauge;
    private long bytesInFlight;
    private boolean ended;
    private boolean cancelled;
    private boolean woken;

    BatchQueue(Limits limits, Counter gauge) {
        this.limits = limits;
        this.gauge = gauge;
    }

    /**
     * Waits for room. After an oversized batch it waits again, so that the next large event is not read meanwhile.
     *
     * @throws CancellationException once the queue is cancelled, to unwind the reader from wherever it is
     */
    synchronized void put(ChangeBatch batch) {
        awaitAtMost(Math.max(0, limits.maxBytesInFlight() - batch.bytes()));
        waiting.add(batch);
        count(batch.bytes());
        wake();
        awaitAtMost(limits.maxBytesInFlight());
    }

    /** The next batch, grown by those behind it while the sink was busy; null if none waits. */
    synchronized @Nullable ChangeBatch poll(boolean grow) {
        if (waiting.isEmpty()) {
            return null;
        }
        List<ChangeBatch> parts = new ArrayList<>();
        long room = limits.batchBytes();
        do {
            ChangeBatch part = waiting.remove();
            parts.add(part);
            room -= part.bytes();
        } while (grow && !waiting.isEmpty() && waiting.element().bytes() <= room);
        return ChangeBatch.join(parts);
    }

    synchronized void release(ChangeBatch acknowledged) {
        count(cancelled ? 0 : -acknowledged.bytes());
        notifyAll();
    }

    /** No more batches will be put. */
    synchronized void end() {
        ended = true;
        wake();
    }

    synchronized boolean isDrained() {
        return ended && waiting.isEmpty();
    }

    /** Drops what waits, and ends the queue. */
    synchronized void cancel() {
        cancelled = true;
        waiting.clear();
        count(-bytesInFlight);
        end();
    }

    /** Ends the current or the next {@link #awaitNews}. */
    synchronized void wake() {
        woken = true;
        notifyAll();
    }

    /** Waits until a batch is put, the queue ends or someone calls {@link #wake}; it may return sooner. */
    synchronized void awaitNews(long nanos) throws InterruptedException {
        if (!woken) {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        }
        woken = false;
    }

    private void count(long bytes) {
        bytesInFlight += bytes;
        gauge.inc(bytes);
    }

    private void awaitAtMost(long bytes) {
        while (bytesInFlight > bytes && !cancelled) {
            try {
                wait();
            } catch (InterruptedException e) {
                cancel();
            }
        }
        if (cancelled) {
            throw new CancellationException();
        }
    }
}
