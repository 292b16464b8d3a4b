package dev.tailrace.domain.thread;

import dev.tailrace.domain.error.TailraceException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Carries a failure from the thread that met it to the one that reports it. */
public final class Failures {
    private Failures() {}

    /** Waits for the work, and throws its failure without the wrapper that {@code join} would add. */
    public static <T> T await(CompletionStage<T> work) {
        try {
            return work.toCompletableFuture().join();
        } catch (CompletionException e) {
            throw unchecked(e);
        }
    }

    /** The failure itself, out of any future's wrapper, if it can be thrown as it is. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return unchecked(failure.getCause());
        }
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
