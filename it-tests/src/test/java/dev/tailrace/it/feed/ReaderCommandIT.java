package dev.tailrace.it.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReaderCommandIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final List<ProcessHandle> daemons = new ArrayList<>();

    @AfterEach
    void stopDaemons() {
        daemons.forEach(ProcessHandle::destroy);
    }

    @Test
    void theVersionAndBadUsageNeedNoServer() {
        assertThat(tailrace.startProgram(BinlogReader.SCRIPT, "-v")
                        .awaitSuccess()
                        .stdout())
                .startsWith("proxysql_binlog_reader version 0.");

        Run bare = tailrace.startProgram(BinlogReader.SCRIPT);
        assertThat(bare.awaitExit()).isEqualTo(2);
        assertThat(bare.stderr()).contains("-h is required", "--read-timeout");

        Run named = tailrace.startProgram(BinlogReader.SCRIPT, "-h", Ports.HOST, "-uu", "-l", "localhost:6020");
        assertThat(named.awaitExit()).isEqualTo(2);
        assertThat(named.stderr()).startsWith("proxysql_binlog_reader: -l cannot be 'localhost:6020'");
    }

    @OnServers(ServerKind.MARIADB)
    void aFailedStartNamesTheFlagThatHelps(Server server) throws IOException {
        assertFails(new BinlogReader(server, "-pwrong"), "Access denied");
        assertFails(new BinlogReader(server, "--ssl-ca="), "Set --ssl-ca to");
        assertFails(new BinlogReader(server, "--ssl-ca=", "--ssl-mode=preferred"), "Set --ssl-ca to");

        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Ports.HOST))) {
            assertFails(new BinlogReader(server, "-l", Ports.HOST + ":" + taken.getLocalPort()), "Cannot listen");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aServerThatIsDownAtTheStartIsWaitedForWithThePortClosed(Database database) {
        database.execute("CREATE TABLE t (id INT)");
        Server server = database.server();
        try (TcpProxy link = new TcpProxy(Ports.free());
                BinlogReader reader = new BinlogReader(server, "-P" + link.port())) {
            reader.run().awaitLog("event=reconnecting");
            assertThat(reader.refusesClients()).isTrue();

            link.pointAt(server.port());

            reader.connect().awaitAllOf(server);
            reader.run().awaitLog("server=" + Ports.HOST + ":" + link.port() + " position=");
        }
    }

    private static void assertFails(BinlogReader reader, String message) {
        try (reader) {
            assertThat(reader.run().awaitExit()).isEqualTo(1);
            assertThat(reader.run().stderr())
                    .contains(message)
                    .doesNotContain(BinlogReader.PASSWORD)
                    .hasLineCount(1);
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aDaemonRestartsItsWorkerAndStopsWithItsRecordedPid(Database database) {
        int port = Ports.free();
        int otherPort = Ports.free();
        Path pidFile = Path.of("/tmp/proxysql_mysqlbinlog." + port + ".pid");
        Path otherPidFile = tailrace.folder().resolve("other.pid");
        ProcessHandle supervisor = daemon(startDaemon(database.server(), port), pidFile);
        ProcessHandle other =
                daemon(startDaemon(database.server(), otherPort, "--pid-file=" + otherPidFile), otherPidFile);
        awaitFeed(otherPort).close();

        try (FeedClient client = awaitFeed(port)) {
            ProcessHandle worker = supervisor.children().findFirst().orElseThrow();
            assertThat(List.of(supervisor, worker)).allSatisfy(ReaderCommandIT::assertHidesPassword);
            assertThat(Path.of("/tmp/proxysql_mysqlbinlog.pid")).isNotEmptyFile();
            Run second = startDaemon(database.server(), port);
            assertThat(second.awaitExit()).isEqualTo(1);
            assertThat(second.stderr()).contains("already running");

            worker.destroyForcibly();
            client.awaitHangUp();
            // Its listening socket can outlast the client's by a moment.
            Await.until("the worker to end", () -> !worker.isAlive());
        }
        try (FeedClient client = awaitFeed(port)) {
            supervisor.destroy();
            client.awaitHangUp();
            Await.until("the pid file to go", () -> Files.notExists(pidFile));
            assertThat(FeedClient.tryConnect(Ports.HOST, port, false)).isEmpty();
            assertThat(Programs.text(log(port))).contains("Reading binlogs...", "event=worker_restarting status=137");
        }
        try (FeedClient client = awaitFeed(otherPort)) {
            other.destroyForcibly();
            client.awaitHangUp();
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aWorkerThatKeepsFailingIsRestartedAtMostOnceASecond(Server server) {
        int port = Ports.free();
        Path pidFile = tailrace.folder().resolve("reader.pid");
        long start = System.nanoTime();
        daemon(startDaemon(server, port, "-pwrong", "--pid-file", pidFile.toString()), pidFile);

        Await.until("three failures", () -> Programs.text(log(port)).split("Access denied").length > 3);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(2));
    }

    @OnServers(ServerKind.MARIADB)
    void theContainerEntryPointMapsTheDocumentedVariables(Database database) {
        int port = Ports.free();
        BinlogReader.flags(database.server(), port);
        Run run = tailrace.environment(
                        "MYSQL_PORT", Integer.toString(database.server().port()))
                .environment("MYSQL_USER", BinlogReader.USER)
                .environment("MYSQL_PASSWORD", BinlogReader.PASSWORD)
                .environment("LISTEN_PORT", Ports.HOST + ":" + port)
                .environment("UPDATE_FREQ_MS", "10")
                .environment("SSL_MODE", "disabled")
                .startProgram("bin/proxysql_binlog_reader_entrypoint")
                .awaitLog("Reading binlogs...");
        try (FeedClient client = FeedClient.tryConnect(Ports.HOST, port, true).orElseThrow()) {
            database.execute("CREATE TABLE t (id INT)");

            assertThat(client.next()).startsWith("I3=0:");
            assertHidesPassword(run.process().toHandle());
        }
    }

    private Run startDaemon(Server server, int port, String... moreFlags) {
        List<String> flags = new ArrayList<>(BinlogReader.flags(server, port));
        flags.add("-L" + log(port));
        flags.addAll(List.of(moreFlags));
        return tailrace.startProgram(BinlogReader.SCRIPT, flags.toArray(String[]::new));
    }

    private Path log(int port) {
        return tailrace.folder().resolve(port + ".log");
    }

    private ProcessHandle daemon(Run launcher, Path pidFile) {
        launcher.awaitSuccess();
        ProcessHandle daemon =
                ProcessHandle.of(Long.parseLong(Programs.text(pidFile).strip())).orElseThrow();
        daemons.add(daemon);
        return daemon;
    }

    private static FeedClient awaitFeed(int port) {
        List<FeedClient> connected = new ArrayList<>();
        Await.until(
                "the feed to open",
                () -> FeedClient.tryConnect(Ports.HOST, port, false)
                        .map(connected::add)
                        .isPresent());
        return connected.get(0);
    }

    private static void assertHidesPassword(ProcessHandle process) {
        assertThat(Programs.text(Path.of("/proc/" + process.pid() + "/cmdline")))
                .contains("proxysql_binlog_reader")
                .doesNotContain("feed s")
                .doesNotContain(HexFormat.of().formatHex(BinlogReader.PASSWORD.getBytes(UTF_8)));
    }
}
