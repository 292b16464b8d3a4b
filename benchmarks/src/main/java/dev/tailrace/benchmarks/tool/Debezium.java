package dev.tailrace.benchmarks.tool;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@link DebeziumProcess} in a JVM of its own, with that JVM's default flags. */
public record Debezium(boolean tls) implements RowPrinter {
    @Override
    public String name() {
        return "Debezium";
    }

    @Override
    public void notePosition(Server server, Path state) {
        Cost.of(command(server, state, DebeziumProcess.SNAPSHOT));
    }

    @Override
    public ProcessBuilder follow(Server server, Path state) {
        return command(server, state, Long.toString(Long.MAX_VALUE));
    }

    @Override
    public ProcessBuilder finish(Server server, Path state, int rows) {
        return command(server, state, Integer.toString(rows));
    }

    private ProcessBuilder command(Server server, Path state, String goal) {
        Unchecked.run(() -> Files.writeString(state.resolve(DebeziumProcess.SETTINGS), """
                name=benchmark
                topic.prefix=benchmark
                connector.class=io.debezium.connector.mariadb.MariaDbConnector
                database.hostname=%s
                database.port=%d
                database.user=%s
                database.password=%s
                database.ssl.mode=%s
                database.server.id=5400
                database.include.list=shop
                snapshot.locking.mode=none
                offset.storage=org.apache.kafka.connect.storage.FileOffsetBackingStore
                offset.storage.file.filename=offsets
                schema.history.internal=io.debezium.storage.file.history.FileSchemaHistory
                schema.history.internal.file.filename=./history
                include.schema.changes=false
                tombstones.on.delete=false
                converter.schemas.enable=false
                max.batch.size=8192
                max.queue.size=32768
                poll.interval.ms=10
                """.formatted(
                        Ports.HOST, server.port(), Server.USER, Server.PASSWORD, tls ? "trust" : "disable")));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-Djava.util.logging.config.file=/dev/null",
                        "-cp",
                        System.getProperty("java.class.path"),
                        DebeziumProcess.class.getName(),
                        goal)
                .directory(state.toFile());
    }
}
