package dev.tailrace.it.server;

import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** A server's process, which ends with this JVM and appends its output to a log. */
public final class ChildServer {
    /** The kernel sends a child its death signal when the thread that started it ends, so this one lasts. */
    private static final ExecutorService PARENT = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "server-parent");
        thread.setDaemon(true);
        return thread;
    });

    private final Path log;
    private final Process process;

    /** It runs in the log's folder. */
    ChildServer(List<String> command, Path log) {
        this.log = log;
        ProcessBuilder launcher = new ProcessBuilder("setpriv", "--pdeathsig", "KILL")
                .directory(log.toFile().getParentFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        launcher.command().addAll(command);
        process = Unchecked.get(() -> PARENT.submit(launcher::start).get());
    }

    /** Fails with the log if the process ends first. */
    public void awaitStart(String name, BooleanSupplier isReady) {
        Await.until(
                () -> name + " to start:\n" + Programs.text(log), () -> !process.isAlive() || isReady.getAsBoolean());
        if (!process.isAlive()) {
            throw new IllegalStateException(name + " did not start:\n" + Programs.text(log));
        }
    }

    public Process process() {
        return process;
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }
}
