package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** {@code mariadb-binlog --raw} copies the log and decodes nothing, so it shows how fast the server can send. */
public record RawDump(boolean tls) implements Follower {
    public static String program() {
        return ServerKind.MARIADB.localFolder().resolve("mariadb-binlog").toString();
    }

    @Override
    public String name() {
        return "mariadb-binlog --raw";
    }

    @Override
    public void notePosition(Server server, Path state) {
        // It is told its position: the start of the workload's file.
    }

    @Override
    public Job catchUp(Backlog backlog, Supplier<Path> state) {
        Path original = backlog.binlog();
        Path file = original.getFileName();
        ProcessBuilder dump = new ProcessBuilder(
                program(),
                "--read-from-remote-server",
                "--raw",
                "--host=" + Ports.HOST,
                "--port=" + backlog.server().port(),
                "--user=" + Server.USER,
                "--password=" + Server.PASSWORD,
                tls ? "--ssl" : "--skip-ssl",
                file.toString());
        return new Job() {
            @Override
            public String name() {
                return RawDump.this.name();
            }

            @Override
            public ProcessBuilder prepare() {
                Path folder = state.get();
                Unchecked.run(() -> Files.createSymbolicLink(folder.resolve(file), Path.of("/dev/null")));
                return dump.directory(folder.toFile());
            }

            @Override
            public void verify() {
                Path folder = state.get();
                Cost.of(dump.directory(folder.toFile()));
                if (Unchecked.get(() -> Files.mismatch(original, folder.resolve(file))) >= 0) {
                    throw new IllegalStateException(name() + " did not copy " + file + " exactly");
                }
                Scratch.delete(folder);
            }
        };
    }
}
