package dev.tailrace.it.support;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polls for a condition. The limit is generous, because it only decides how soon a failure is reported. */
public final class Await {
    public static final Duration LIMIT = Duration.ofSeconds(Long.getLong("patience", 120));
    private static final Duration PAUSE = Duration.ofMillis(20);

    private Await() {}

    public static void until(String what, BooleanSupplier condition) {
        until(() -> what, condition);
    }

    /** @param what asked for only on failure, so it can describe the state at that time */
    public static void until(Supplier<String> what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Waited " + LIMIT.toSeconds() + " s for " + what.get());
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
