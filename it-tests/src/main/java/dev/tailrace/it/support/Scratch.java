package dev.tailrace.it.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Temporary folders. When the JVM exits they go, after every process that it started. */
public final class Scratch {
    private static final Path ROOT = Unchecked.get(() -> Files.createTempDirectory("tailrace"));

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            List<ProcessHandle> started = ProcessHandle.current().descendants().toList();
            started.forEach(ProcessHandle::destroyForcibly);
            Await.until(
                    "child processes to end",
                    () -> ProcessHandle.current().children().findAny().isEmpty());
            delete(ROOT);
        }));
    }

    private Scratch() {}

    static Path root() {
        return ROOT;
    }

    public static Path folder(String prefix) {
        return Unchecked.get(() -> Files.createTempDirectory(ROOT, prefix));
    }

    /** A folder that a server can reach although it runs as another user. */
    public static Path folderForAnotherUser(String prefix) {
        Path folder = folder(prefix);
        Programs.run("chmod", "a+x", ROOT, folder);
        return folder;
    }

    public static void delete(Path folder) {
        Unchecked.run(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        });
    }
}
