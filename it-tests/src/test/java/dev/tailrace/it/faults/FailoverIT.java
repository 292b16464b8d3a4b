package dev.tailrace.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.feed.FeedClient;
import dev.tailrace.it.feed.FeedParser;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One process follows a pair of servers through HAProxy, and another through {@code source.hosts}. */
class FailoverIT {
    private static final int ROWS_AT_A_TIME = 20;

    @AutoClose
    final Tailrace proxied = new Tailrace();

    @AutoClose
    final Tailrace direct = new Tailrace();

    private final int feedPort = Ports.free();
    private int rows;

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void everyRowArrivesOnceAndInOrderThereAndBackWithNoRestart(ServerKind kind) {
        ServerPair servers = ServerPair.shared(kind);
        Server first = servers.primary();
        Server second = servers.standby();
        try (Database database = first.newDatabase()) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            proxied.configure(database, "source.port = " + startHaProxy(first, second), feed())
                    .catchUp();
            direct.configure(database, Tailrace.hosts(first.port(), second.port()))
                    .catchUp();
            Map<String, Run> runs = new TreeMap<>(Map.of("HAProxy", proxied.follow(), "hosts", direct.follow()));
            write(first, database);
            runs.values().forEach(run -> run.awaitRows(rows));

            for (String way : List.of("there", "back")) {
                try (FeedClient client = connectToFeed(runs.get("HAProxy"))) {
                    write(servers.primary(), database);
                    servers.failOver();
                    long killed = System.nanoTime();
                    write(servers.primary(), database);
                    System.out.printf("%s, %s, ms from the kill: %s%n", kind, way, millisUntilAllRows(runs, killed));
                    client.awaitHangUp();
                }
                assertTheFeedStartsAfresh(runs.get("HAProxy"), servers.primary());
                servers.rejoin();
                Replication.follow(servers.primary(), servers.standby());
            }

            for (Run run : runs.values()) {
                assertThat(run.terminate()).isZero();
                assertThat(run.events().stream()
                                .map(event -> event.at("/after/id").asInt()))
                        .containsExactlyElementsOf(
                                IntStream.rangeClosed(1, rows).boxed().toList());
            }
            assertTheCheckpointHoldsAllOf(proxied, first, second);
            assertTheCheckpointHoldsAllOf(direct, first, second);
        }
    }

    @Test
    void aGtidFeedIsRefusedAmongSeveralHosts() {
        Run run = direct.configure(Tailrace.hosts(Ports.free(), Ports.free()) + "\nsource.user = cdc\n" + feed())
                .follow();

        assertThat(run.awaitExit()).isEqualTo(2);
        assertThat(run.stderr()).contains("speaks for one server", "source.hosts");
    }

    /** With the example's own configuration. */
    private int startHaProxy(Server first, Server second) {
        int port = Ports.free();
        String folder = Programs.run(Programs.inProject("scripts/get-server"), "haproxy");
        proxied.environment("PROXY_PORT", String.valueOf(port))
                .environment("FIRST_PORT", String.valueOf(first.port()))
                .environment("SECOND_PORT", String.valueOf(second.port()))
                .startProgram(
                        folder + "/server",
                        "-f",
                        Programs.inProject("examples/failover/haproxy.cfg").toString())
                .await("HAProxy to listen", () -> Sql.accepts(port));
        return port;
    }

    private String feed() {
        return "sinks.feed { type = proxysql, listen = \"" + Ports.HOST + ":" + feedPort + "\" }";
    }

    private void write(Server server, Database database) {
        try (Sql sql = server.connect()) {
            for (int i = 0; i < ROWS_AT_A_TIME; i++) {
                sql.execute("INSERT INTO " + database.name() + ".t VALUES (" + ++rows + ")");
            }
        }
    }

    private Map<String, Long> millisUntilAllRows(Map<String, Run> runs, long since) {
        Map<String, Long> millis = new TreeMap<>();
        Await.until(() -> rows + " rows from " + runs, () -> {
            runs.forEach((route, run) -> {
                if (run.lines().size() >= rows) {
                    millis.putIfAbsent(route, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since));
                }
            });
            return millis.size() == runs.size();
        });
        return millis;
    }

    private void assertTheFeedStartsAfresh(Run run, Server server) {
        // A MariaDB that still tries to follow its old primary is a replica to the feed, which withholds its writes.
        Replication.detach(server);
        run.await("the feed to announce " + server.executedGtids(), () -> {
            try (FeedClient client = connectToFeed(run)) {
                return client.announced().set().equals(FeedParser.setOf(server.executedGtids()));
            }
        });
    }

    private FeedClient connectToFeed(Run run) {
        List<FeedClient> connected = new ArrayList<>();
        run.await("the feed to open", () -> {
            FeedClient.tryConnect(Ports.HOST, feedPort, false).ifPresent(connected::add);
            return !connected.isEmpty();
        });
        return connected.get(0);
    }

    private static void assertTheCheckpointHoldsAllOf(Tailrace tailrace, Server first, Server second) {
        String shown = tailrace.start("checkpoint", "show", "-c", "tailrace.conf")
                .awaitSuccess()
                .stdout();
        assertThat(shown).contains(" gtid=" + first.executedGtids().replace("\n", "") + " ");
        if (!first.kind().isMariaDb()) {
            assertThat(shown)
                    .contains(
                            first.value("SELECT @@server_uuid") + ":1-", second.value("SELECT @@server_uuid") + ":1-");
        }
    }
}
