package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.server.KafkaBroker;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a server's data, whose binlog holds one workload from its second file on, and what Tailrace and Debezium
 * had stored just before that. That may include Tailrace's mirrors. The server starts when it is first needed.
 */
public final class Backlog implements AutoCloseable {
    /** The size at which both servers begin a new file. */
    private static final long FULL_FILE = 1 << 30;

    private static final String COMPLETE = "complete";
    private static final String TAILRACE_STATE = "TailraceRun";
    private static final String RULED_STATE = "Rules";
    private static final String DEBEZIUM_STATE = "Debezium";

    private static final String HALF_THE_ROWS =
            "rules = [{ table = shop.orders, drop = [email, note], where = \"status IN ('new', 'paid')\" }]";

    private final Path folder;
    private final Workload workload;
    private final int rows;
    private final FileChannel lock;
    private @Nullable Server server;
    private @Nullable KafkaBroker kafka;
    private @Nullable RowDigests digests;

    private Backlog(Path root, Workload workload, int rows) {
        folder = folderOf(root, workload, rows);
        this.workload = workload;
        this.rows = rows;
        Path lockFile = Path.of(folder + ".lock");
        lock = Unchecked.get(() -> {
            Files.createDirectories(root);
            return FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        });
    }

    /** Generates the workload, unless the root folder has it already with those mirrors. Waits while another process uses it. */
    public static Backlog open(Path root, Workload workload, int rows, List<Destination> mirrors) {
        Backlog backlog = new Backlog(root, workload, rows);
        try {
            Unchecked.run(backlog.lock::lock);
            if (!mirrors.stream().map(backlog::savedMirror).allMatch(Files::exists)) {
                Unchecked.run(() -> Files.deleteIfExists(backlog.folder.resolve(COMPLETE)));
            }
            backlog.once(COMPLETE, () -> backlog.generate(mirrors));
            return backlog;
        } catch (RuntimeException e) {
            backlog.close();
            throw e;
        }
    }

    public static void discard(Path root, Workload workload, int rows) {
        Scratch.delete(folderOf(root, workload, rows));
    }

    private static Path folderOf(Path root, Workload workload, int rows) {
        return root.resolve(workload + "-" + rows);
    }

    /** Does a thing unless it has been done to this data before. */
    public void once(String name, Runnable action) {
        Path done = folder.resolve(name);
        if (!Files.exists(done)) {
            action.run();
            Unchecked.run(() -> Files.createFile(done));
        }
    }

    public long logBytes() {
        return binlogs().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    @Override
    public void close() {
        stopServer();
        if (kafka != null) {
            kafka.close();
        }
        Unchecked.run(lock::close);
    }

    Workload workload() {
        return workload;
    }

    Server server() {
        if (server == null) {
            List<String> options = new ArrayList<>(List.of(
                    "--server-id=1",
                    "--innodb-buffer-pool-size=512M",
                    "--innodb-log-file-size=256M",
                    "--table-open-cache=6000",
                    "--table-definition-cache=6000",
                    "--binlog-expire-logs-seconds=0"));
            // MySQL's default kind of password needs TLS or an RSA key, which each tool is given in its own way.
            options.addAll(
                    workload.server().isMariaDb()
                            ? List.of("--debug-no-sync")
                            : List.of(
                                    "--performance-schema=OFF",
                                    "--mysql-native-password=ON",
                                    "--authentication-policy=mysql_native_password"));
            server = Servers.startLocally(workload.server(), folder, options.toArray(String[]::new));
        }
        return server;
    }

    /** The one broker that all tools feed. */
    KafkaBroker kafka() {
        if (kafka == null) {
            kafka = KafkaBroker.forBenchmarks("auto.create.topics.enable=true", "message.max.bytes=33554432");
        }
        return kafka;
    }

    /** The changes that a tool is to deliver. */
    int delivered() {
        return workload.delivered(rows);
    }

    /** The rows that a snapshot is to copy. */
    long stored() {
        try (Sql sql = server().connect()) {
            return followedTables().stream()
                    .mapToLong(table -> Long.parseLong(sql.value("SELECT COUNT(*) FROM shop." + table)))
                    .sum();
        }
    }

    List<String> followedTables() {
        try (Sql sql = server().connect()) {
            return Shop.tables(sql).stream()
                    .filter(table -> ("shop." + table).matches(workload.followed()))
                    .toList();
        }
    }

    /** The files that hold the whole workload and nothing else. */
    List<Path> binlogs() {
        List<Path> files = new ArrayList<>();
        do {
            files.add(folder.resolve(String.format(Locale.ROOT, "data/binlog.%06d", files.size() + 2)));
        } while (files.get(files.size() - 1).toFile().length() >= FULL_FILE);
        return files;
    }

    /** The key with which a sink that keeps its checkpoint elsewhere begins at the workload. */
    String start() {
        return "start.file = \"" + binlogs().get(0).getFileName() + "\"";
    }

    /** A file of the tables' CREATE statements. */
    Path schema() {
        Path file = folder.resolve("schema.sql");
        if (!Files.exists(file)) {
            StringJoiner statements = new StringJoiner(";\n", "CREATE DATABASE shop;\nUSE shop;\n", ";\n");
            try (Sql sql = server().connect()) {
                for (String table : Shop.tables(sql)) {
                    statements.add(
                            sql.rows("SHOW CREATE TABLE shop." + table).get(0).get("Create Table"));
                }
            }
            Unchecked.run(() -> Files.writeString(file, statements.toString()));
        }
        return file;
    }

    TailraceRun tailrace(boolean tls) {
        return TailraceRun.printing(server(), tls, workload.followed());
    }

    /** From a checkpoint that was stored under the same rules. The first start under new ones also reads the log for renames. */
    ProcessBuilder catchingUpUnderRules() {
        return tailrace(false).with(HALF_THE_ROWS).catchUp(copyOf(RULED_STATE));
    }

    /** The command that brings a mirror to the end of the log. All its state is in the target. */
    ProcessBuilder mirroring(MirrorServer target) {
        return tailrace(false).with(target.sinkKeys()).catchUp(Scratch.folder("state"));
    }

    /** The data of a server with the mirror, as it was just before the workload. */
    Path savedMirror(Destination destination) {
        return folder.resolve(destination.name());
    }

    RowDigests digests() {
        if (digests == null) {
            digests = new RowDigests(server(), followedTables());
        }
        return digests;
    }

    Debezium debezium() {
        return new Debezium(server(), false, workload.followed());
    }

    Path tailraceState() {
        return copyOf(TAILRACE_STATE);
    }

    Path debeziumState() {
        return copyOf(DEBEZIUM_STATE);
    }

    private Path newState(String state) {
        return Unchecked.get(() -> Files.createDirectory(folder.resolve(state)));
    }

    private Path copyOf(String state) {
        Path copy = Scratch.folder("state");
        Programs.run("cp", "-R", folder.resolve(state) + "/.", copy);
        return copy;
    }

    private void generate(List<Destination> mirrors) {
        Report.progress("generating " + folder);
        if (Files.exists(folder)) {
            Scratch.delete(folder);
        }
        Unchecked.run(() -> Files.createDirectories(folder));
        workload.prepare(server(), rows);
        schema();
        tailrace(false).notePosition(newState(TAILRACE_STATE));
        if (Tool.RULES.canTake(workload)) {
            tailrace(false).with(HALF_THE_ROWS).notePosition(newState(RULED_STATE));
        }
        debezium().notePosition(newState(DEBEZIUM_STATE));
        for (Destination destination : mirrors) {
            try (MirrorServer target = destination.start()) {
                Cost.of(mirroring(target));
                target.stopInto(savedMirror(destination));
            }
        }
        workload.write(server(), rows);
        // After a restart, the server has no writing left to do while the tools are timed.
        stopServer();
    }

    private void stopServer() {
        if (server != null) {
            server.stop();
            server = null;
        }
    }
}
