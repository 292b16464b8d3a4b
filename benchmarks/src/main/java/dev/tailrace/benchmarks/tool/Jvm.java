package dev.tailrace.benchmarks.tool;

import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A JVM of its own, with default flags, that logs only errors. */
final class Jvm {
    private Jvm() {}

    /** A program of the benchmarks' that has the product for a library. */
    static ProcessBuilder embedding(Class<?> main, Object... arguments) {
        String classPath = Programs.inProject("launcher/target/tailrace.jar") + ":"
                + Programs.inProject("benchmarks/target/classes");
        return running(main, classPath, arguments);
    }

    static ProcessBuilder running(Class<?> main, String classPath, Object... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-Djava.util.logging.config.file=/dev/null",
                "-cp",
                classPath,
                main.getName());
        Stream.of(arguments).map(Object::toString).forEach(command.command()::add);
        return command;
    }
}
