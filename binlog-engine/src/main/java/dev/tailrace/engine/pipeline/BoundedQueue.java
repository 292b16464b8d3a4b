package dev.tailrace.engine.pipeline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes items from one thread to another, bounded in bytes. An item counts against the bound until it is released,
 * and one that is larger than the bound passes alone.
 */
public final class BoundedQueue<T extends BoundedQueue.Sized> {
    public interface Sized {
        /** The memory that the item keeps alive. */
        long bytes();
    }

    private final Deque<T> waiting = new ArrayDeque<>();
    private final long maxBytes;
    private final LongConsumer gauge;
    private long bytesInFlight;
    private boolean ended;
    private boolean cancelled;
    private boolean woken;

    /** @param gauge hears of each change in the bytes that count */
    public BoundedQueue(long maxBytes, LongConsumer gauge) {
        this.maxBytes = maxBytes;
        this.gauge = gauge;
    }

    /** For a producer who would rather wait before a {@link #put} than exceed the bound. It throws as that does. */
    synchronized void awaitRoomFor(T item) {
        awaitAtMost(Math.max(0, maxBytes - item.bytes()));
    }

    /**
     * Adds the item, then waits while the queue is over its bound, so that the next large one is not made meanwhile.
     *
     * @throws CancellationException once the queue is cancelled, to unwind the producer from wherever it is
     */
    public synchronized void put(T item) {
        if (!cancelled) {
            waiting.add(item);
            count(item.bytes());
            wake();
        }
        awaitAtMost(maxBytes);
    }

    /** The next item; null if none waits, or if it is larger than this. */
    public synchronized @Nullable T poll(long mostBytes) {
        return pollIf(item -> item.bytes() <= mostBytes);
    }

    synchronized @Nullable T pollIf(Predicate<T> wanted) {
        return waiting.isEmpty() || !wanted.test(waiting.element()) ? null : waiting.remove();
    }

    public synchronized void release(T taken) {
        count(cancelled ? 0 : -taken.bytes());
        notifyAll();
    }

    public synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Whether the producer waits for a release. */
    public synchronized boolean isOverBound() {
        return bytesInFlight > maxBytes;
    }

    /** No more items will be put. */
    synchronized void end() {
        ended = true;
        wake();
    }

    synchronized boolean isDrained() {
        return ended && waiting.isEmpty();
    }

    /** Drops what waits, and ends the queue. */
    public synchronized void cancel() {
        cancelled = true;
        waiting.clear();
        count(-bytesInFlight);
        end();
    }

    /** Makes a cancelled queue as new, once its producer has gone and nothing more will be released. */
    synchronized void reopen() {
        cancelled = false;
        ended = false;
    }

    /** Ends the current or the next {@link #awaitNews}. */
    public synchronized void wake() {
        woken = true;
        notifyAll();
    }

    /** Waits until an item is put, the queue ends or someone calls {@link #wake}; it may return sooner. */
    public synchronized void awaitNews(long nanos) throws InterruptedException {
        if (!woken) {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        }
        woken = false;
    }

    private void count(long bytes) {
        bytesInFlight += bytes;
        gauge.accept(bytes);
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
