package dev.tailrace.it.server;

import dev.tailrace.it.net.Ports;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;

/** Debezium's embedded engine in a JVM of its own, with default flags, that prints JSON lines and logs only errors. */
public final class DebeziumJvm {
    /** Takes the first snapshot, of one row, then stops in good order so that the position is stored. */
    public static final String SNAPSHOT = "snapshot";

    /** Prints objects of {@code topic}, {@code key} and {@code value}, and never stops. */
    public static final String RECORDS = "records";

    /** Prints the topic, timestamp, key, headers and value that a Connect worker would send, and never stops. */
    public static final String WORKER = "worker";

    public static final String TOPIC_PREFIX = "peer";

    private DebeziumJvm() {}

    /**
     * @param state where it keeps its position and its schema history
     * @param goal {@link #SNAPSHOT}, {@link #RECORDS}, {@link #WORKER}, or how many values to print before it ends
     * @param settings more lines of its properties
     */
    public static ProcessBuilder command(Server server, boolean tls, Path state, String goal, String settings) {
        boolean mariaDb = server.kind().isMariaDb();
        String withTls = mariaDb ? "trust" : "required";
        String withoutTls = mariaDb ? "disable" : "disabled";
        Unchecked.run(() -> Files.writeString(state.resolve("debezium.properties"), """
                name=peer
                topic.prefix=%s
                connector.class=io.debezium.connector.%s
                database.hostname=%s
                database.port=%d
                database.user=%s
                database.password=%s
                database.ssl.mode=%s
                database.server.id=5400
                snapshot.locking.mode=none
                offset.storage=org.apache.kafka.connect.storage.FileOffsetBackingStore
                offset.storage.file.filename=offsets
                schema.history.internal=io.debezium.storage.file.history.FileSchemaHistory
                schema.history.internal.file.filename=./history
                poll.interval.ms=10
                %s
                """.formatted(
                        TOPIC_PREFIX,
                        mariaDb ? "mariadb.MariaDbConnector" : "mysql.MySqlConnector",
                        Ports.HOST,
                        server.port(),
                        Server.USER,
                        Server.PASSWORD,
                        tls ? withTls : withoutTls,
                        settings)));
        Path target = Programs.inProject("it-tests/it-debezium/target");
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                        "-Djava.util.logging.config.file=/dev/null",
                        "-cp",
                        target.resolve("classes") + ":" + Programs.text(target.resolve("classpath")),
                        "dev.tailrace.it.debezium." + (goal.equals(WORKER) ? "WorkerProcess" : "DebeziumProcess"),
                        goal)
                .directory(state.toFile());
    }
}
