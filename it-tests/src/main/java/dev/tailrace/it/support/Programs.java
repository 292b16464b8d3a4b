package dev.tailrace.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the project's scripts and the machine's tools. */
public final class Programs {
    private Programs() {}

    /** A file of this checkout, such as {@code bin/tailrace}. */
    public static Path inProject(String file) {
        return Path.of(System.getProperty("tailrace.home", ".."))
                .toAbsolutePath()
                .normalize()
                .resolve(file);
    }

    /** Runs a command to its end and returns its stdout, stripped. Fails with its stderr unless it exits with 0. */
    public static String run(Object... command) {
        List<String> words = Stream.of(command).map(Object::toString).toList();
        return Unchecked.get(() -> {
            Path errors = Files.createTempFile(Scratch.root(), "stderr", null);
            Process process =
                    new ProcessBuilder(words).redirectError(errors.toFile()).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(words + " failed:\n" + text(errors));
            }
            return output.strip();
        });
    }

    /** What a program has written to a file so far. */
    public static String text(Path file) {
        return new String(Unchecked.get(() -> Files.readAllBytes(file)), UTF_8);
    }
}
