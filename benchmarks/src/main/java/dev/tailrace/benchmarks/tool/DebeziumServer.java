package dev.tailrace.benchmarks.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Debezium Server with its JDBC sink, tuned for speed. It creates its own tables, and never ends by itself. */
final class DebeziumServer {
    private DebeziumServer() {}

    /** From the position that was stored just before the workload. */
    static Job resumed(Backlog backlog, Destination destination) {
        return job(backlog, destination, "no_data", () -> renamed(backlog.debeziumState()));
    }

    static Job firstCopy(Backlog backlog) {
        return job(backlog, Destination.POSTGRES, "initial", () -> Scratch.folder("state"));
    }

    private static Job job(Backlog backlog, Destination destination, String snapshotMode, Supplier<Path> states) {
        String server = Programs.run(Programs.inProject("scripts/get-server"), "debezium-server") + "/server";
        String table = backlog.workload() == Workload.SINGLE ? "events" : "orders";
        // Only the last change leaves the last row as the source has it.
        String lastRow = "SELECT CONCAT(id, ' ', qty) FROM shop." + table + " ORDER BY id DESC LIMIT 1";
        List<String> last = List.of(backlog.server().value(lastRow));
        return SqlMirror.into(backlog, destination, target -> {
            Path state = states.get();
            Unchecked.run(() -> Files.writeString(
                    Files.createDirectory(state.resolve("config")).resolve("application.properties"),
                    settings(backlog, target, snapshotMode)));
            try (Sql sql = target.connect()) {
                sql.execute(
                        "CREATE SCHEMA shop" + (destination == Destination.MARIADB ? " CHARACTER SET utf8mb4" : ""));
                return Cost.until(
                        new ProcessBuilder(server).directory(state.toFile()),
                        () -> RowDigests.exists(sql, table)
                                && sql.column(lastRow).equals(last));
            }
        });
    }

    /** An offset's key has the engine's name, which Debezium Server takes from the type of its sink. */
    @SuppressWarnings("ArrayAsKeyOfSetOrMap") // That is the file's format, and nothing is looked up.
    private static Path renamed(Path state) {
        File file = state.resolve("offsets").toFile();
        Unchecked.run(() -> {
            Map<byte[], Object> offsets = new HashMap<>();
            try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(file))) {
                ((Map<?, ?>) in.readObject())
                        .forEach((key, offset) -> offsets.put(
                                new String((byte[]) key, UTF_8)
                                        .replaceFirst("benchmark", "jdbc")
                                        .getBytes(UTF_8),
                                offset));
            }
            try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream(file))) {
                out.writeObject(offsets);
            }
        });
        return state;
    }

    private static String settings(Backlog backlog, MirrorServer target, String snapshotMode) {
        String source = """
                topic.prefix=benchmark
                connector.class=io.debezium.connector.mariadb.MariaDbConnector
                database.hostname=%s
                database.port=%d
                database.user=%s
                database.password=%s
                database.ssl.mode=disable
                database.server.id=5400
                database.include.list=shop
                snapshot.mode=%s
                snapshot.locking.mode=none
                offset.storage.file.filename=offsets
                schema.history.internal=io.debezium.storage.file.history.FileSchemaHistory
                schema.history.internal.file.filename=./history
                include.schema.changes=false
                tombstones.on.delete=false
                max.batch.size=8192
                max.queue.size=32768
                poll.interval.ms=10
                """.formatted(Ports.HOST, backlog.server().port(), Server.USER, Server.PASSWORD, snapshotMode);
        String sink = """
                connection.url=%s
                connection.username=root
                insert.mode=upsert
                delete.enabled=true
                primary.key.mode=record_key
                schema.evolution=basic
                collection.name.format=\\\\${source.table}
                batch.size=8192
                use.reduction.buffer=true
                """.formatted(target.jdbcUrl());
        return source.replaceAll("(?m)^", "debezium.source.")
                + sink.replaceAll("(?m)^", "debezium.sink.jdbc.")
                + """
                debezium.sink.type=jdbc
                quarkus.http.port=%d
                quarkus.log.level=ERROR
                quarkus.log.console.stderr=true
                """.formatted(Ports.free());
    }
}
