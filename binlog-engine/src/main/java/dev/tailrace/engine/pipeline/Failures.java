package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.error.TailraceException;

/** Carries a failure from the thread that met it to the one that reports it. */
public final class Failures {
    private Failures() {}

    /** The failure itself if it can be thrown as it is. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof RuntimeException unchecked) {
            return unchecked;
        }
        if (failure instanceof OutOfMemoryError) {
            return new TailraceException(
                    "Out of memory (" + failure.getMessage() + "), most likely on one very large event. Give the JVM a"
                            + " larger heap, for instance with TAILRACE_JAVA_OPTS=-Xmx4g.",
                    failure);
        }
        return new IllegalStateException(failure);
    }
}
