package dev.tailrace.benchmarks.measure;

import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** What a whole process took, from its start to its exit. */
public record Cost(double seconds, long peakBytes) {
    /** A tool that misses a row would wait for it for ever. */
    private static final int PATIENCE_MINUTES = 10;

    /** Runs a command, which must succeed, with its stdout going to {@code /dev/null}. */
    public static Cost of(ProcessBuilder command) {
        return ofPipeline(command.redirectOutput(Redirect.DISCARD));
    }

    /** Runs commands that each feed the next. The memory is that of the first. */
    public static Cost ofPipeline(ProcessBuilder... commands) {
        return Unchecked.get(() -> {
            commands[0].redirectError(Redirect.INHERIT);
            long start = System.nanoTime();
            List<Process> processes = ProcessBuilder.startPipeline(List.of(commands));
            Process first = withDeadline(processes.get(0));
            long peak = 0;
            do {
                peak = Math.max(peak, peakBytes(first));
            } while (!first.waitFor(20, TimeUnit.MILLISECONDS));
            for (int i = 0; i < commands.length; i++) {
                int status = processes.get(i).waitFor();
                if (status != 0) {
                    throw new IllegalStateException(commands[i].command().get(0) + " exited with " + status);
                }
            }
            return new Cost((System.nanoTime() - start) / 1e9, peak);
        });
    }

    /** Runs a command that never ends by itself, and kills it as soon as its work is done. */
    public static Cost until(ProcessBuilder command, BooleanSupplier isDone) {
        command.redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
        long start = System.nanoTime();
        Process process = withDeadline(Unchecked.get(command::start));
        try {
            while (!isDone.getAsBoolean()) {
                if (Unchecked.get(() -> process.waitFor(100, TimeUnit.MILLISECONDS))) {
                    throw new IllegalStateException(command.command().get(0) + " exited with " + process.exitValue());
                }
            }
            return new Cost((System.nanoTime() - start) / 1e9, peakBytes(process));
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    /** The kernel's high-water mark of resident memory, which is gone once the process has ended. */
    public static long peakBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    static Process withDeadline(Process process) {
        CompletableFuture.delayedExecutor(PATIENCE_MINUTES, TimeUnit.MINUTES).execute(process::destroyForcibly);
        return process;
    }
}
