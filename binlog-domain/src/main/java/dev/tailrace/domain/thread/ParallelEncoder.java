package dev.tailrace.domain.thread;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * Encodes a list on other threads, while the caller sends what is already encoded, in order.
 *
 * <p>The list is cut into parts, which are encoded side by side. A part is encoded a slice at a time and at most one
 * slice ahead of the sending, which bounds memory. The caller encodes too rather than wait, so a helper that loses its
 * core holds up little.
 */
public final class ParallelEncoder<T> implements AutoCloseable {
    /**
     * @param length how many items it holds, from the start of those given; at least one
     * @param sending run on the caller's thread when its turn comes
     */
    public record Slice(int length, Runnable sending) {}

    private final ExecutorService helpers;
    private final Function<List<T>, Slice> encoder;

    /** @param encoder called on any thread; for a list in one part, by one at a time */
    public ParallelEncoder(String threadName, int helpers, Function<List<T>, Slice> encoder) {
        // Threads of its own, because a plugin may keep the common pool busy.
        this.helpers = Executors.newFixedThreadPool(helpers, Daemons.named(threadName));
        this.encoder = encoder;
    }

    /** After a failure, a helper may still be inside the encoder. */
    public void encodeAndSend(List<T> items, int parts) {
        Deque<Part> unsent = new ArrayDeque<>();
        for (long i = 0; i < parts; i++) {
            List<T> part = items.subList((int) (items.size() * i / parts), (int) (items.size() * (i + 1) / parts));
            if (!part.isEmpty()) {
                unsent.add(unsent.isEmpty() ? new Part(part) : offerToHelpers(part));
            }
        }
        while (!unsent.isEmpty()) {
            Part first = unsent.element();
            for (Iterator<Part> each = unsent.iterator(); each.hasNext() && !first.slice.isDone(); ) {
                each.next().run();
            }
            Slice slice = Failures.await(unsent.remove().slice);
            if (slice.length < first.items.size()) {
                unsent.addFirst(offerToHelpers(first.items.subList(slice.length, first.items.size())));
            }
            slice.sending.run();
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }

    private Part offerToHelpers(List<T> items) {
        Part part = new Part(items);
        helpers.execute(part);
        return part;
    }

    /** What is left of a part. Whichever thread runs it first encodes its next slice. */
    private final class Part implements Runnable {
        final List<T> items;
        final CompletableFuture<Slice> slice = new CompletableFuture<>();
        private final AtomicBoolean taken = new AtomicBoolean();

        Part(List<T> items) {
            this.items = items;
        }

        @Override
        public void run() {
            if (taken.compareAndSet(false, true)) {
                try {
                    slice.complete(encoder.apply(items));
                } catch (RuntimeException | Error e) {
                    slice.completeExceptionally(e);
                }
            }
        }
    }
}
