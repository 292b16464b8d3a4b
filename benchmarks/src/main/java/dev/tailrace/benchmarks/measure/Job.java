package dev.tailrace.benchmarks.measure;

import java.util.function.Supplier;

/** One tool's work on one workload, which can be done many times. */
public interface Job extends AutoCloseable {
    /** Does the work once. Preparing for it is not counted. */
    Cost run();

    /** Does the work once, and fails unless all of it shows in the output. */
    void verify();

    /** Stops whatever took the output. */
    @Override
    default void close() {}

    /** For a program whose timed runs check their own count, so that there is nothing more to verify. */
    static Job checkingItself(Supplier<Cost> run) {
        return new Job() {
            @Override
            public Cost run() {
                return run.get();
            }

            @Override
            public void verify() {}
        };
    }

    static void expectRows(long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException("expected " + expected + " rows, but got " + actual);
        }
    }
}
