package dev.tailrace.benchmarks.measure;

import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** What a whole process took, from its start to its exit. */
public record Cost(double seconds, long peakBytes) {
    /** Runs a command, which must succeed, with its stdout going to {@code /dev/null}. */
    public static Cost of(ProcessBuilder command) {
        return Unchecked.get(() -> {
            long start = System.nanoTime();
            Process process = command.redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.INHERIT)
                    .start();
            long peak = 0;
            do {
                peak = Math.max(peak, peakBytes(process));
            } while (!process.waitFor(20, TimeUnit.MILLISECONDS));
            double seconds = (System.nanoTime() - start) / 1e9;
            if (process.exitValue() != 0) {
                throw new IllegalStateException(command.command().get(0) + " exited with " + process.exitValue());
            }
            return new Cost(seconds, peak);
        });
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
}
