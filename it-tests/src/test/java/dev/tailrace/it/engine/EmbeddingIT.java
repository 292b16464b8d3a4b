package dev.tailrace.it.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.engine.BinlogParser;
import dev.tailrace.engine.ChangeFollower;
import dev.tailrace.engine.ChangeSelector;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class EmbeddingIT {
    private static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java")
            + " -cp $home/launcher/target/tailrace.jar $home/examples/java/";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void aFollowerResumesAtTheFirstEventThatItsCallerHadNotFinished(Database database) throws Exception {
        Numbers numbers = new Numbers(database);
        ChangeFollower.Builder builder =
                follower(database, database.server().port()).stateFolder(tailrace.folder());
        try (ChangeFollower follower = builder.open()) {
            numbers.insert(1);
            assertThat(id(follower.take())).isEqualTo(1);
            assertThat(follower.poll(Duration.ZERO)).isNull();
            numbers.insert(2);
            assertThat(id(follower.take())).isEqualTo(2);
        }

        try (Stream<ChangeEvent> rest = builder.untilCaughtUp().open().stream()) {
            assertThat(rest.map(EmbeddingIT::id)).containsExactly(2, 3);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void closingFromAnotherThreadEndsAWaitEvenOnAFrozenLink(Database database) throws Exception {
        try (TcpProxy link = new TcpProxy(database.server().port())) {
            ChangeFollower follower = follower(database, link.port()).open();
            link.freeze();
            Thread waiter = new Thread(() -> Unchecked.get(follower::take));
            waiter.start();
            Await.until("the wait to begin", () -> waiter.getState() == Thread.State.TIMED_WAITING);

            follower.close();

            waiter.join();
            assertThat(follower.hasEnded()).isTrue();
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aFollowerGivesUpAfterItsLimitOfReconnects(Database database) {
        TcpProxy link = new TcpProxy(database.server().port());
        try (ChangeFollower follower =
                follower(database, link.port()).maxReconnects(2).open()) {
            link.close();

            assertThatThrownBy(follower::take).hasMessageStartingWith("Gave up after 2 retries");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aNewFollowerWaitsForAServerThatIsDownOnlyIfAsked(Database database) {
        try (TcpProxy link = new TcpProxy(Ports.free())) {
            assertThatThrownBy(follower(database, link.port())::open).isInstanceOf(TransientException.class);

            MetricRegistry metrics = new MetricRegistry();
            CompletableFuture<ChangeFollower> opening = CompletableFuture.supplyAsync(
                    follower(database, link.port()).metrics(metrics).waitForServer()::open);
            Await.until("a second attempt", () -> {
                Counter attempts = metrics.getCounters().get("sinks.embedded.reconnects");
                return attempts != null && attempts.getCount() > 1;
            });
            link.pointAt(database.server().port());

            try (ChangeFollower follower = opening.join()) {
                assertThat(follower.hasEnded()).isFalse();
            }
        }
    }

    @OnEachFlavour
    void aParserGivesTheSameEventsForAnyChunkSizeThroughATinyQueue(Database database) throws IOException {
        byte[] file =
                Files.readAllBytes(ReadCommandIT.twoFilesOfThreeRows(database).get(0));

        for (int chunk : List.of(1, 7, 500, file.length)) {
            List<Integer> ids = new ArrayList<>();
            parse(file, chunk, ids);
            assertThat(ids).containsExactly(1, 2, 3);
        }

        List<Integer> beforeTheFault = new ArrayList<>();
        file[new String(file, ISO_8859_1).lastIndexOf("xxxx")] ^= 1;
        assertThatThrownBy(() -> parse(file, file.length, beforeTheFault)).isInstanceOf(DecodeException.class);
        assertThat(beforeTheFault).containsExactly(1, 2);
    }

    @OnServers(ServerKind.MARIADB)
    void aSelectorAddsASchemaFileAndTheOriginalSql(Database database) throws IOException {
        byte[] file =
                Files.readAllBytes(ReadCommandIT.twoFilesOfThreeRows(database).get(1));
        Path dump = Files.writeString(
                tailrace.folder().resolve("dump.sql"),
                "USE " + database.name() + "; "
                        + database.rows("SHOW CREATE TABLE t").get(0).get("Create Table") + ";");

        try (BinlogParser parser =
                BinlogParser.open(ChangeSelector.tables().withSchema(dump).withOriginalSql())) {
            parser.startFile("binlog");
            parser.feed(file, 0, file.length);
            RowChange first = (RowChange) parser.poll();

            assertThat(id(first)).isEqualTo(4);
            assertThat(first.originalSql()).isEqualTo("INSERT INTO t (id) VALUES (4)");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void theJavaExamplesRun(Database database) {
        Path file = ReadCommandIT.twoFilesOfThreeRows(database).get(0);
        Run parsed = Shell.start(tailrace, JAVA + "ParseBytes.java < " + file).awaitSuccess();
        assertThat(parsed.lines()).map(line -> line.split(" ")[0]).containsExactly("DDL", "INSERT", "INSERT", "INSERT");

        Run following = Shell.start(
                tailrace.environment("MYSQL_PASSWORD", Server.PASSWORD),
                "exec %sFollowServer.java %s %d %s %s '%s.*'"
                        .formatted(
                                JAVA,
                                Ports.HOST,
                                database.server().port(),
                                Server.USER,
                                Authority.shared().certificate(),
                                database.name()));
        following.awaitLog("Following.");
        database.execute("SET timestamp = DEFAULT; INSERT INTO t VALUES (7, 'seven')");
        following.await("a line", () -> !following.lines().isEmpty());
        assertThat(following.lines()).containsExactly("INSERT t {id=7, filler=seven}");
    }

    @OnServers(ServerKind.MARIADB)
    void thePythonExampleKeepsValuesExact(Database database) {
        assertExampleIsExact(database, "python3", "python/changes.py");
    }

    @OnServers(ServerKind.MARIADB)
    void theNodeExampleKeepsValuesExact(Database database) {
        assertExampleIsExact(database, "node", "node/changes.mjs");
    }

    private void assertExampleIsExact(Database database, String interpreter, String example) {
        // A newcomer's machine need not have it, but CI must.
        assumeTrue(
                System.getenv("CI") != null
                        || Shell.start(tailrace, "command -v " + interpreter).awaitExit() == 0,
                interpreter + " is not installed");
        database.execute("CREATE TABLE t (id BIGINT UNSIGNED, note TEXT)");
        tailrace.configure(database).catchUp();
        database.execute("INSERT INTO t VALUES (18446744073709551615, 'Zoë \"12345678901234567890\"\u2028')");
        String command = interpreter + " $home/examples/" + example + " tailrace run --until-caught-up -c ";

        assertThat(Shell.start(tailrace, command + "tailrace.conf")
                        .awaitSuccess()
                        .lines())
                .containsExactly("INSERT t " + database.value("SELECT CONCAT(id, ' ', note) FROM t"));
        assertThat(Shell.start(tailrace, command + "missing.conf").awaitExit()).isNotZero();
    }

    private static void parse(byte[] file, int chunk, List<Integer> ids) {
        try (BinlogParser parser = BinlogParser.open(ChangeSelector.tables(), 1)) {
            parser.startFile("binlog");
            for (int offset = 0; offset < file.length; offset += chunk) {
                byte[] borrowed = file.clone();
                parser.feed(borrowed, offset, Math.min(chunk, file.length - offset));
                Arrays.fill(borrowed, (byte) 0);
                for (ChangeEvent event = parser.poll(); event != null; event = parser.poll()) {
                    if (event instanceof RowChange) {
                        ids.add(id(event));
                    }
                }
            }
            parser.endFile();
            assertThat(parser.poll()).isNull();
        }
    }

    @OnServers(ServerKind.MARIADB)
    void markersComeOnlyOnRequestAndAreNotCountedAsRows(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
        MetricRegistry metrics = new MetricRegistry();
        ChangeFollower.Builder builder = follower(database, database.server().port())
                .start(new Start.Snapshot())
                .snapshotThreads(1)
                .metrics(metrics)
                .untilCaughtUp();

        assertThat(typesFrom(builder)).containsExactly(ChangeType.SNAPSHOT);
        assertThat(typesFrom(builder.snapshotMarkers()))
                .containsExactly(ChangeType.SNAPSHOT_START, ChangeType.SNAPSHOT, ChangeType.SNAPSHOT_END);
        assertThat(metrics.counter("sinks.embedded.rows").getCount()).isOne();
    }

    private static List<ChangeType> typesFrom(ChangeFollower.Builder builder) {
        try (ChangeFollower follower = builder.open()) {
            return follower.stream().map(ChangeEvent::type).toList();
        }
    }

    private static ChangeFollower.Builder follower(Database database, int port) {
        return ChangeFollower.of(
                        Ports.HOST,
                        port,
                        new Login(Server.USER, Server.PASSWORD),
                        TlsSettings.of(TlsSettings.Mode.REQUIRED))
                .select(ChangeSelector.tables(database.name() + ".*"));
    }

    private static int id(ChangeEvent event) {
        return ((Number) ((RowChange) event).after().get("id")).intValue();
    }
}
