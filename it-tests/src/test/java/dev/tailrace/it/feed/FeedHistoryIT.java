package dev.tailrace.it.feed;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the feed says while a server's history is empty, odd, rewritten or out of reach. */
class FeedHistoryIT {
    private static final String OTHER = "bbbbbbbb-0000-0000-0000-00000000000b";
    private static final String RESTORED = "cccccccc-0000-0000-0000-00000000000c";

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void theFeedFollowsAServerThroughItsLife(ServerKind kind) {
        try (Server server = Servers.start(kind);
                TcpProxy link = new TcpProxy(server.port());
                BinlogReader reader =
                        new BinlogReader(server, "-P" + link.port(), "--heartbeat-period=1", "--read-timeout", "3")) {
            itWaitsForTheFirstTransaction(server, reader);
            if (kind.isMariaDb()) {
                domainsKeepApart(server, reader);
            } else {
                gapsAreSpelledOutAndTagsLeftOut(server, reader);
                aChangeOfGtidPurgedIsFollowed(server, reader);
            }
            aResetWithdrawsTheOldSet(server, reader);
            aSilentLinkClosesTheFeed(server, link, reader);

            FeedClient client = reader.connect();
            server.kill();
            client.awaitHangUp();
            assertThat(reader.refusesClients()).isTrue();
            if (kind.isMariaDb()) {
                server.start();
                assertAnnouncesAll(reader.connect(), server);
            }
        }
    }

    private static void itWaitsForTheFirstTransaction(Server server, BinlogReader reader) {
        reader.run().awaitLog("event=feed_waiting");
        assertThat(reader.refusesClients()).isTrue();
        server.execute("CREATE DATABASE d");
        assertThat(reader.connect().stateLine()).endsWith(":1-1");
        server.execute("CREATE TABLE d.t (id INT)");
    }

    private static void domainsKeepApart(Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        client.awaitAllOf(server);
        List<String> lines = new ArrayList<>();
        for (String domain : List.of("10", "1", "1", "4294967295", "10")) {
            server.execute("SET gtid_domain_id = " + domain, "INSERT INTO d.t VALUES (1)");
            lines.add(client.next());
        }
        assertThat(lines).containsExactly("I1=10:1", "I1=1:1", "I2=2", "I1=4294967295:1", "I1=10:2");
        assertThat(reader.connect().stateLine()).isEqualTo("ST=0:1-2,1:1-2,10:1-2,4294967295:1-1");
    }

    private static void gapsAreSpelledOutAndTagsLeftOut(Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        for (String number : List.of("1", "2", "blue:5", "7", "blue:6", "10")) {
            server.execute("SET gtid_next = '" + OTHER + ":" + number + "'; BEGIN; COMMIT");
        }
        client.awaitAllOf(server);
        String spelled = OTHER + ":1-2," + OTHER + ":7-7," + OTHER + ":10-10";
        assertThat(reader.connect().stateLine()).contains(spelled);
        try (BinlogReader startedOnTags = new BinlogReader(server)) {
            assertAnnouncesAll(startedOnTags.connect(), server);
        }
    }

    private static void aChangeOfGtidPurgedIsFollowed(Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        server.execute("SET GLOBAL gtid_purged = '+" + RESTORED + ":1-3'");
        assertThat(client.awaitAllOf(server)).hasSize(3);

        // Too many to send as updates, and so many gaps that the first line has 250 kB.
        String gaps = IntStream.range(0, 5000).mapToObj(i -> ":" + (10 + 2 * i)).collect(Collectors.joining());
        server.execute("SET GLOBAL gtid_purged = '+" + RESTORED + gaps + ":100000-9000000000'");
        client.awaitHangUp();
        assertAnnouncesAll(reader.connect(), server);
    }

    private static void aResetWithdrawsTheOldSet(Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        server.execute(server.kind().isMariaDb() ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS");
        client.awaitHangUp();
        assertThat(reader.refusesClients()).isTrue();
        server.execute("INSERT INTO d.t VALUES (1)");
        assertThat(reader.connect().stateLine()).matches("ST=[^,]+:1-1");
    }

    private static void aSilentLinkClosesTheFeed(Server server, TcpProxy link, BinlogReader reader) {
        FeedClient client = reader.connect();
        link.freeze();
        client.awaitHangUp();
        assertThat(reader.refusesClients()).isTrue();
        server.execute("INSERT INTO d.t VALUES (2)");
        link.thaw();
        assertAnnouncesAll(reader.connect(), server);
    }

    @OnEachFlavour
    void aReplicaThatDoesNotLogWhatItAppliesIsRefused(ServerKind kind) {
        try (Server replica = Servers.start(kind, "--log-slave-updates=OFF")) {
            try (BinlogReader standalone = new BinlogReader(replica)) {
                standalone.run().awaitLog("event=feed_waiting");
            }
            // Nothing listens there. The replica is one from the moment it is told to follow.
            replica.execute(
                    kind.isMariaDb()
                            ? "CHANGE MASTER TO MASTER_HOST='127.0.0.1', MASTER_PORT=" + Ports.free()
                                    + "; START SLAVE SQL_THREAD"
                            : "CHANGE REPLICATION SOURCE TO SOURCE_HOST='127.0.0.1', SOURCE_PORT=" + Ports.free());
            try (BinlogReader reader = new BinlogReader(replica)) {
                assertThat(reader.run().awaitExit()).isEqualTo(1);
                assertThat(reader.run().stderr()).contains("does not log what it applies", "_updates=ON");
            }
            if (!kind.isMariaDb()) {
                replica.execute("SET GLOBAL gtid_mode = ON_PERMISSIVE");
                try (BinlogReader reader = new BinlogReader(replica)) {
                    assertThat(reader.run().awaitExit()).isEqualTo(1);
                    assertThat(reader.run().stderr()).contains("gtid_mode=ON");
                }
            }
        }
    }

    private static void assertAnnouncesAll(FeedClient client, Server server) {
        assertThat(client.announced().set()).isEqualTo(FeedParser.setOf(server.executedGtids()));
    }
}
