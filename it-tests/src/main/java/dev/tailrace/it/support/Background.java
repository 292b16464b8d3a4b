package dev.tailrace.it.support;

import java.util.concurrent.CompletableFuture;

/** Runs a task that blocks on a thread of its own, where the common pool of a small machine would make it queue. */
public final class Background {
    private Background() {}

    public static CompletableFuture<?> run(Runnable task) {
        return CompletableFuture.runAsync(task, command -> new Thread(command).start());
    }
}
