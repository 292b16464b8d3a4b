package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A running server whose second binlog file holds one workload, and what each follower had stored just before it. */
public final class Backlog implements AutoCloseable {
    private final Path folder;
    private final Workload workload;
    private final int rows;
    private final Server server;

    private Backlog(Path folder, Workload workload, int rows) {
        this.folder = folder;
        this.workload = workload;
        this.rows = rows;
        server = Servers.startLocally(
                ServerKind.MARIADB,
                folder,
                "--server-id=1",
                "--innodb-buffer-pool-size=512M",
                "--innodb-log-file-size=256M");
    }

    /** Reuses what the root folder holds, if that serves all these followers. */
    public static Backlog open(Path root, Workload workload, int percent, List<Follower> followers) {
        int rows = workload.rows(percent);
        Path folder = root.resolve(workload + "-" + rows);
        Path complete = folder.resolve("complete");
        if (Files.exists(complete) && followers.stream().allMatch(follower -> Files.exists(state(folder, follower)))) {
            return new Backlog(folder, workload, rows);
        }
        Report.progress("generating " + folder);
        if (Files.exists(folder)) {
            Scratch.delete(folder);
        }
        Unchecked.run(() -> Files.createDirectories(folder));
        Backlog backlog = new Backlog(folder, workload, rows);
        backlog.generate(followers);
        // After a restart, the server has no writing left to do while the tools are timed.
        backlog.server.restart();
        Unchecked.run(() -> Files.createFile(complete));
        return backlog;
    }

    public int rows() {
        return rows;
    }

    /** The file that holds the whole workload and nothing else. */
    public Path binlog() {
        return server.binlogFiles().get(1);
    }

    public Job catchUp(Follower follower) {
        return follower.catchUp(this, () -> {
            Path copy = Scratch.folder("state");
            Programs.run("cp", "-R", state(folder, follower) + "/.", copy);
            return copy;
        });
    }

    Server server() {
        return server;
    }

    @Override
    public void close() {
        server.stop();
    }

    @Override
    public String toString() {
        String size = workload == Workload.TABLE ? "" : ", " + binlog().toFile().length() / 1_000_000 + " MB";
        return String.format(Locale.ROOT, "%s (%,d rows%s)", workload, rows, size);
    }

    private void generate(List<Follower> followers) {
        try (Sql sql = server.connect()) {
            Shop.create(sql);
            for (Follower follower : followers) {
                follower.notePosition(server, Unchecked.get(() -> Files.createDirectory(state(folder, follower))));
            }
            workload.write(sql, rows);
        }
    }

    private static Path state(Path folder, Follower follower) {
        return folder.resolve(follower.getClass().getSimpleName());
    }
}
