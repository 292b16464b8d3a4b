package dev.tailrace.it.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import java.util.List;

class FeedWireIT {
    @OnEachVersion
    void everyKindOfTransactionIsAnnouncedUnderAnyFormatWithTwoPrivileges(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, data LONGBLOB)", "CREATE TABLE m (id INT) ENGINE=MyISAM");
        // The 5.7 that the tests use offers no TLS.
        try (BinlogReader reader = new BinlogReader(database.server(), "--ssl-mode=PREFERRED")) {
            FeedClient client = reader.connect();
            assertThat(client.announced().set())
                    .isEqualTo(FeedParser.setOf(database.server().executedGtids()));

            database.execute(
                    "SET binlog_format = STATEMENT; INSERT INTO t VALUES (1, '')",
                    "SET binlog_format = MIXED; INSERT INTO m VALUES (2)",
                    "SET binlog_format = ROW; INSERT INTO t VALUES (3, REPEAT('x', 1000000))",
                    "BEGIN; INSERT INTO t VALUES (4, ''); ROLLBACK",
                    "XA START 'feed'; INSERT INTO t VALUES (5, ''); XA END 'feed'; XA PREPARE 'feed'; XA COMMIT 'feed'",
                    "DROP TABLE m");

            List<String> lines = client.awaitAllOf(database.server());
            assertThat(lines).hasSize(6);
            assertThat(lines.get(0)).startsWith("I1=");
            assertThat(lines.subList(1, 6)).allMatch(line -> line.startsWith("I2="));
            assertThat(reader.connect().announced().set())
                    .isEqualTo(client.announced().set());
            assertThat(reader.run().terminate()).isZero();
            assertThat(reader.run().stderr())
                    .contains("Reading binlogs...", "event=started")
                    .hasLineCount(2);
            client.awaitHangUp();
        }
    }

    @OnServers(ServerKind.MARIADB)
    void rangesAreSentOnlyWithAnIntervalAndBatching(Database database) {
        database.execute("CREATE TABLE t (id INT)");
        Server server = database.server();
        try (BinlogReader batching = new BinlogReader(server, "-t", "200");
                BinlogReader notBatching = new BinlogReader(server, "-t200", "-b0");
                BinlogReader immediate = new BinlogReader(server, "-b", "1")) {
            FeedClient ranges = batching.connect(true);
            List<FeedClient> singles = List.of(notBatching.connect(), immediate.connect());

            database.execute("INSERT INTO t VALUES (1);".repeat(500));

            assertThat(ranges.awaitAllOf(server)).hasSizeLessThan(250);
            assertThat(singles)
                    .allSatisfy(client -> assertThat(client.awaitAllOf(server)).hasSize(500));
        }
    }

    @OnServers(ServerKind.MARIADB)
    void theSameFeedRunsAsASinkOfTailraceRun(Database database) {
        int port = Ports.free();
        try (Tailrace tailrace = new Tailrace()) {
            tailrace.configure(database.server(), "sinks.proxy { type = proxysql, listen = \"[::1]:" + port + "\" }")
                    .follow()
                    .awaitLog("event=feed_open");
            try (FeedClient client = FeedClient.tryConnect("::1", port, false).orElseThrow()) {
                database.execute("CREATE TABLE t (id INT)");

                assertThat(client.awaitAllOf(database.server())).hasSize(1);
            }
        }
    }

    @OnServers(ServerKind.MARIADB)
    void anIdleFeedAsksOnceAHeartbeatAndABusyOneHasACeiling(Database database) {
        database.execute("CREATE TABLE t (id INT)");
        try (BinlogReader reader = new BinlogReader(database.server(), "--heartbeat-period=1")) {
            FeedClient client = reader.connect();

            assertThat(queriesASecond(database, "DO SLEEP(3)")).isBetween(0.1, 1.4);
            assertThat(queriesASecond(
                            database, "BEGIN NOT ATOMIC FOR i IN 1..20000 DO INSERT INTO t VALUES (i); END FOR; END"))
                    .isBetween(2.0, 2010.0);
            client.awaitAllOf(database.server());
        }
    }

    /** What the server counts of other sessions while the statement runs. */
    private static double queriesASecond(Sql sql, String statement) {
        String questions =
                "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'Questions'";
        long start = System.nanoTime();
        long before = Long.parseLong(sql.value(questions));
        sql.execute(statement);
        long others = Long.parseLong(sql.value(questions)) - before - 2;
        return others * 1e9 / (System.nanoTime() - start);
    }
}
