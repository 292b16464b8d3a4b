package dev.tailrace.it.feed;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;

/** On MariaDB, a replica's own write takes a sequence number that its primary gives to something else. */
class ReplicaWritesIT {
    private static final String INSERT = "INSERT INTO d.t VALUES (1)";
    private static final String ANALYZE = "ANALYZE TABLE d.t";
    private static final String IN_OWN_DOMAIN = "SET gtid_domain_id = 9; CREATE DATABASE own";

    @OnServers(MARIADB)
    void aNumberIsAnnouncedOnceThePrimarysTransactionIsReadableOrTheReplicaIsPromoted(ServerKind kind) {
        try (Server primary = Servers.start(kind, "--read-only");
                Server replica = Servers.start(kind, "--read-only");
                BinlogReader ofPrimary = new BinlogReader(primary);
                BinlogReader running = new BinlogReader(replica, "--heartbeat-period=1")) {
            primary.execute("CREATE DATABASE d", "CREATE TABLE d.t (id INT)");
            FeedClient standalone = ofPrimary.connect();
            standalone.awaitAllOf(primary);
            Replication.follow(replica, primary);
            Replication.awaitCaughtUp(replica, primary);
            FeedClient client = running.connect();
            client.awaitAllOf(primary);

            replica.execute(
                    "STOP SLAVE",
                    "CHANGE MASTER TO MASTER_USE_GTID = slave_pos",
                    ANALYZE,
                    ANALYZE,
                    ANALYZE,
                    IN_OWN_DOMAIN);
            primary.execute(INSERT);
            assertThat(standalone.next()).endsWith("3");
            assertThat(client.next()).isEqualTo("I1=9:1");
            running.run().awaitLog("event=gtid_withheld");
            try (BinlogReader started = new BinlogReader(replica)) {
                assertThat(started.connect().stateLine()).isEqualTo("ST=0:1-2,9:1-1");
            }

            replica.execute("START SLAVE");
            assertThat(client.next()).isEqualTo("I1=0:3");
            assertThat(replica.value("SELECT COUNT(*) FROM d.t")).isEqualTo("1");

            replica.execute("STOP SLAVE", "SET GLOBAL read_only = OFF");
            assertThat(client.next()).isEqualTo("I2=4");
            assertThat(client.next()).isEqualTo("I2=5");
            replica.execute(INSERT);
            assertThat(client.next()).isEqualTo("I2=6");
        }
    }

    @OnServers(MARIADB)
    void aWritableReplicaWithholdsItsNumbersUnlessItIsTheWriterOfARing(ServerKind kind) {
        try (Server first = Servers.start(kind);
                Server second = Servers.startReplicaOf(first);
                BinlogReader reader = new BinlogReader(second)) {
            first.execute("CREATE DATABASE d", "CREATE TABLE d.t (id INT)");
            // The status still shows that there was a connection without a name.
            Replication.detach(second);
            second.execute(
                    "CHANGE MASTER 'named' TO MASTER_HOST='%s', MASTER_PORT=%s, MASTER_USER='%s', MASTER_PASSWORD='%s', MASTER_USE_GTID=slave_pos"
                            .formatted(
                                    first.hostForPeers(), first.value("SELECT @@port"), Server.USER, Server.PASSWORD),
                    "START SLAVE 'named'");
            Replication.awaitCaughtUp(second, first);
            FeedClient client = reader.connect();
            client.awaitAllOf(first);

            second.execute(INSERT, IN_OWN_DOMAIN);
            assertThat(client.next()).isEqualTo("I1=9:1");

            Replication.follow(first, second);
            Replication.awaitCaughtUp(first, second);
            second.execute(INSERT);
            assertThat(client.awaitAllOf(second)).containsExactly("I1=0:3", "I2=4");
        }
    }
}
