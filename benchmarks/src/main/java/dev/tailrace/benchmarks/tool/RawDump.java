package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code mariadb-binlog --raw} copies the log and decodes nothing, so it shows how fast the server can send. */
record RawDump(Backlog backlog) implements Job {
    @Override
    public Cost run() {
        Path folder = Scratch.folder("raw");
        for (Path file : backlog.binlogs()) {
            Unchecked.run(() -> Files.createSymbolicLink(folder.resolve(file.getFileName()), Path.of("/dev/null")));
        }
        return dumpInto(folder);
    }

    @Override
    public void verify() {
        Path folder = Scratch.folder("raw");
        dumpInto(folder);
        for (Path file : backlog.binlogs()) {
            if (Unchecked.get(() -> Files.mismatch(file, folder.resolve(file.getFileName()))) >= 0) {
                throw new IllegalStateException("its copy of " + file + " differs");
            }
        }
        Scratch.delete(folder);
    }

    private Cost dumpInto(Path folder) {
        ProcessBuilder dump =
                MariaDbClients.connecting(backlog.server(), "mariadb-binlog", "--read-from-remote-server", "--raw");
        backlog.binlogs().forEach(file -> dump.command().add(file.getFileName().toString()));
        return Cost.of(dump.directory(folder.toFile()));
    }
}
