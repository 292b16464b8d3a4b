package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.sink.sql.destination.Session;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends statements in order on a thread of its own, while the caller encodes the next. The first failure ends all. */
final class Applier implements AutoCloseable {
    private static final long PING_SECONDS = 10;

    private final Session session;
    private final ScheduledExecutorService thread;
    private volatile @Nullable RuntimeException failure;
    private boolean busy;

    @SuppressWarnings("FutureReturnValueIgnored") // A ping's failure is kept like any other.
    Applier(String name, Session session) {
        this.session = session;
        thread = Executors.newSingleThreadScheduledExecutor(Daemons.named("tailrace-" + name + "-apply"));
        thread.scheduleWithFixedDelay(() -> attempt(session::ping), PING_SECONDS, PING_SECONDS, TimeUnit.SECONDS);
    }

    void send(Runnable work) {
        busy = true;
        thread.execute(() -> attempt(work));
    }

    void execute(String sql) {
        send(() -> session.execute(sql));
    }

    /** Completes once all that was sent so far has run, or fails as that has. */
    CompletableFuture<Void> sent() {
        return CompletableFuture.runAsync(this::throwFailure, thread);
    }

    /** The session, for the caller's own use, once all that was sent has run. */
    Session idle() {
        if (busy) {
            Failures.await(sent());
            busy = false;
        }
        return session;
    }

    void throwFailure() {
        RuntimeException first = failure;
        if (first != null) {
            throw first;
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        session.close();
    }

    private void attempt(Runnable work) {
        if (failure == null) {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure = Failures.unchecked(e);
                session.close(); // Its locks would hold up readers.
            }
        }
    }
}
