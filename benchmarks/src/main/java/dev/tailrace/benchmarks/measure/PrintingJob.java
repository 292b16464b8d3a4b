package dev.tailrace.benchmarks.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.lang.ProcessBuilder.Redirect;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A job that must print one recognisable line for each row. */
public record PrintingJob(String name, Supplier<ProcessBuilder> command, Predicate<String> isRow, long rows)
        implements Job {
    @Override
    public ProcessBuilder prepare() {
        return command.get();
    }

    @Override
    public void verify() {
        Unchecked.run(() -> {
            Process process = prepare().redirectError(Redirect.INHERIT).start();
            try (BufferedReader lines = process.inputReader(ISO_8859_1)) {
                long printed = lines.lines().filter(isRow).count();
                if (process.waitFor() != 0 || printed != rows) {
                    throw new IllegalStateException(name + " printed " + printed + " of " + rows
                            + " rows, and exited with " + process.exitValue());
                }
            }
        });
    }
}
