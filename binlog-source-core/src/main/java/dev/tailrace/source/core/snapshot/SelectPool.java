package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.source.core.server.ServerAccess;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Runs a snapshot's SELECTs on other threads. Their connections are not kept while no table is copied. */
final class SelectPool implements AutoCloseable {
    private final ServerAccess access;
    private final int threads;
    private final AtomicInteger running = new AtomicInteger();
    private final Semaphore news = new Semaphore(0);
    private final Deque<TableQueries> spare = new ArrayDeque<>();
    private final Set<TableQueries> lent = new HashSet<>();

    private volatile boolean closed;

    SelectPool(ServerAccess access, int threads) {
        this.access = access;
        this.threads = threads;
    }

    int threads() {
        return threads;
    }

    boolean hasFreeThread() {
        return running.get() < threads;
    }

    <T> CompletableFuture<T> submit(Function<TableQueries, T> task) {
        running.incrementAndGet();
        closed = false;
        TableQueries queries = borrow();
        CompletableFuture<T> answer = CompletableFuture.supplyAsync(() -> use(queries, task), access.threads());
        afterwards(answer, () -> {
            running.decrementAndGet();
            wake();
        });
        return answer;
    }

    /** For a task that needs one more connection. */
    <T> T withAnother(Function<TableQueries, T> questions) {
        return use(borrow(), questions);
    }

    /** Ends the current or the next {@link #awaitNews}. */
    void wake() {
        news.release();
    }

    /** Waits until a task has got further, but no longer than this. */
    void awaitNews(Duration longest) {
        try {
            if (news.tryAcquire(longest.toNanos(), TimeUnit.NANOSECONDS)) {
                news.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            access.close();
        }
        if (access.isClosed()) {
            throw new TransientException("The stream is closed.");
        }
    }

    /** Runs the action once the task has ended, well or not. Its failure is for whoever joins it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void afterwards(CompletableFuture<?> task, Runnable action) {
        task.whenComplete((any, failure) -> action.run());
    }

    /** Waits for a task, and throws what it threw. */
    static <T> T join(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw Failures.unchecked(requireNonNull(e.getCause()));
        }
    }

    private <T> T use(TableQueries queries, Function<TableQueries, T> task) {
        try {
            return task.apply(queries);
        } finally {
            giveBack(queries);
        }
    }

    private synchronized TableQueries borrow() {
        TableQueries queries = spare.isEmpty() ? new TableQueries(access) : spare.pop();
        lent.add(queries);
        return queries;
    }

    private synchronized void giveBack(TableQueries queries) {
        if (lent.remove(queries) && !closed) {
            spare.push(queries);
        } else {
            queries.close();
        }
    }

    /** Makes the tasks that are running fail. The pool can be used again. */
    @Override
    public synchronized void close() {
        closed = true;
        spare.forEach(TableQueries::close);
        spare.clear();
        lent.forEach(TableQueries::close);
        lent.clear();
    }
}
