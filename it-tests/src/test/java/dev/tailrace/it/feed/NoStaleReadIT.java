package dev.tailrace.it.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every transaction here inserts one row, so a feed is too early if it has announced more GTIDs than there are rows. */
class NoStaleReadIT {
    private static final int WRITERS = 6;
    /** Rounded down, so that the writers share them evenly. */
    private static final int COMMITS = Integer.getInteger("feed.commits", 300) / WRITERS * WRITERS;

    /** Several times the longest that the feed rests between two questions. */
    private static final String LONG_ENOUGH = "DO SLEEP(0.3)";

    @OnEachFlavour
    void aGtidIsAnnouncedOnlyOnceItsRowIsReadable(ServerKind kind) {
        String[] options = Stream.concat(
                        Stream.of(Replication.semiSyncOptions(kind)), Stream.of("--max-binlog-size=4096"))
                .toArray(String[]::new);
        try (Server primary = Servers.start(kind, options);
                Server replica = Servers.startReplicaOf(primary, options)) {
            primary.execute("CREATE DATABASE d", "CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY, pad TEXT)");
            Replication.awaitCaughtUp(replica, primary);
            try (BinlogReader ofPrimary = new BinlogReader(primary);
                    BinlogReader ofReplica = new BinlogReader(replica)) {
                underGroupCommitDelay(primary, ofPrimary, replica, ofReplica);
                underSemiSyncWaits(primary, replica, ofReplica);
                Replication.detach(replica);
                underSemiSyncWaits(primary, primary, ofPrimary);
                withXaCommitsInOneGroup(primary, ofPrimary);
            }
            whenStartedDuringAWait(primary);
        }
    }

    private static void underGroupCommitDelay(
            Server primary, BinlogReader ofPrimary, Server replica, BinlogReader ofReplica) {
        delayGroups(primary, 5000);
        delayGroups(replica, 5000);
        List<CompletableFuture<?>> tasks =
                new ArrayList<>(List.of(probe(primary, ofPrimary.connect()), probe(replica, ofReplica.connect())));
        for (int writer = 0; writer < WRITERS; writer++) {
            tasks.add(Background.run(() -> primary.execute(insert(200).repeat(COMMITS / WRITERS))));
        }
        tasks.forEach(CompletableFuture::join);
        delayGroups(primary, 0);
        delayGroups(replica, 0);
    }

    private static void delayGroups(Server server, int micros) {
        server.execute(
                server.kind().isMariaDb()
                        ? "SET GLOBAL binlog_commit_wait_usec = " + micros + ", binlog_commit_wait_count = "
                                + (micros == 0 ? 0 : WRITERS)
                        : "SET GLOBAL binlog_group_commit_sync_delay = " + micros);
    }

    private static CompletableFuture<?> probe(Server server, FeedClient client) {
        return Background.run(() -> {
            try (Sql sql = server.connect()) {
                for (int announced = 1; announced <= COMMITS; announced++) {
                    client.next();
                    assertThat(rows(sql))
                            .as("rows on announcement %d", announced)
                            .isGreaterThanOrEqualTo(announced);
                }
            }
        });
    }

    /** The server waits for an acknowledgement that never comes, so each window stays open until the test closes it. */
    private static void underSemiSyncWaits(Server writer, Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        client.awaitAllOf(server);
        try (Sql sql = server.connect()) {
            Runnable staysSilent = () -> {
                sql.execute(LONG_ENOUGH);
                assertThat(client.hasUnreadBytes())
                        .as("announced during the wait")
                        .isFalse();
            };
            Runnable announced = () -> assertThat(client.awaitAllOf(server)).hasSize(1);

            // A plain commit, in a file that the feed already knows.
            sql.execute("SET GLOBAL max_binlog_size = 1073741824");
            writer.execute(insert(1));
            client.awaitAllOf(writer);
            holding(writer, server, insert(1), staysSilent);
            announced.run();

            // A commit that rotates the log.
            sql.execute("SET GLOBAL max_binlog_size = 4096");
            holding(writer, server, insert(5000), staysSilent);
            announced.run();

            if (server.kind().isMariaDb()) {
                aroundMariaDbRotations(writer, server, client, staysSilent);
            }
        }
    }

    /** MySQL has no such cases, because it holds a rotation back until the commits before it are done. */
    private static void aroundMariaDbRotations(Server writer, Server server, FeedClient client, Runnable staysSilent) {
        // A rotation's checkpoint waits for InnoDB's log to be flushed, which now happens only on cue.
        server.execute(
                "SET sql_log_bin = 0",
                "CREATE TABLE IF NOT EXISTS d.unlogged (id INT)",
                "SET GLOBAL innodb_flush_log_at_trx_commit = 0, innodb_flush_log_at_timeout = 2700",
                "DO SLEEP(1.1)");

        // The log is rotated during the wait. FLUSH itself returns only after it.
        holding(writer, server, insert(1), () -> {
            String query =
                    "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'Binlog_snapshot_file'";
            String file = server.value(query);
            Background.run(() -> server.execute("FLUSH LOCAL BINARY LOGS"));
            Await.until("the rotation", () -> !server.value(query).equals(file));
            staysSilent.run();
        });
        client.awaitAllOf(server);

        // That commit has left its offset in the old file beside the name of the new one.
        holding(writer, server, insert(1), staysSilent);
        client.awaitAllOf(server);

        // The checkpoint is written behind a held commit, and moves the snapshot position past it.
        writer.execute(insert(1));
        client.awaitAllOf(writer);
        holding(writer, server, insert(1), () -> {
            server.execute(
                    "SET sql_log_bin = 0, GLOBAL innodb_flush_log_at_trx_commit = 1",
                    "INSERT INTO d.unlogged VALUES (1)");
            staysSilent.run();
        });
        client.awaitAllOf(server);
        server.execute("SET GLOBAL innodb_flush_log_at_trx_commit = 2, innodb_flush_log_at_timeout = 1");
    }

    /** The sessions of a group wake one by one, and on MariaDB each only then commits in the engine. */
    private static void withXaCommitsInOneGroup(Server server, BinlogReader reader) {
        FeedClient client = reader.connect();
        delayGroups(server, 5000);
        List<Sql> sessions = Stream.generate(server::connect).limit(WRITERS).toList();
        try (Sql sql = server.connect()) {
            for (int round = 0; round < COMMITS / 10; round++) {
                long expected = rows(sql) + WRITERS;
                inEach(sessions, client, "XA START %1$s;" + insert(1) + "XA END %1$s; XA PREPARE %1$s")
                        .join();
                CompletableFuture<?> commits = inEach(sessions, client, "XA COMMIT %s");
                assertThat(rows(sql)).isEqualTo(expected);
                commits.join();
            }
        } finally {
            sessions.forEach(Sql::close);
        }
        delayGroups(server, 0);
    }

    /** Returns as soon as each session's GTID has been announced. */
    private static CompletableFuture<?> inEach(List<Sql> sessions, FeedClient client, String statements) {
        CompletableFuture<?> all = CompletableFuture.allOf(IntStream.range(0, sessions.size())
                .mapToObj(i -> Background.run(() -> sessions.get(i)
                        .execute(statements.formatted(i % 2 == 0 ? "'x" + i + "'" : "X'ff', 'x" + i + "'"))))
                .toArray(CompletableFuture[]::new));
        sessions.forEach(session -> client.next());
        return all;
    }

    private static void whenStartedDuringAWait(Server server) {
        String before = FeedParser.setOf(server.executedGtids());
        List<BinlogReader> started = new ArrayList<>();
        holding(server, server, insert(1), () -> {
            // No heartbeat comes to prompt a question.
            BinlogReader reader = new BinlogReader(server, "--heartbeat-period=600", "--read-timeout=1800");
            started.add(reader);
            if (server.kind().isMariaDb()) {
                reader.run().awaitLog("event=commit_awaited");
                assertThat(reader.refusesClients()).isTrue();
            } else {
                assertThat(reader.connect().announced().set()).isEqualTo(before);
            }
        });
        try (BinlogReader reader = started.get(0)) {
            reader.connect().awaitAllOf(server);
        }
    }

    /** Runs a check while a commit is in the server's log, but held back from its tables. */
    private static void holding(Server writer, Server server, String statement, Runnable check) {
        String prefix = server.kind().isMariaDb() ? "rpl_semi_sync_master_" : "rpl_semi_sync_source_";
        try (Sql sql = server.connect()) {
            sql.execute(
                    "SET GLOBAL " + prefix + "wait_point = AFTER_SYNC",
                    "SET GLOBAL " + prefix + "timeout = " + Await.LIMIT.toMillis(),
                    "SET GLOBAL " + prefix + "enabled = 1");
            long before = rows(sql);
            CompletableFuture<?> commit = Background.run(() -> writer.execute(statement));
            Await.until(
                    "the commit to wait",
                    () -> sql.rows("SHOW STATUS LIKE '" + prefix + "wait_sessions'")
                            .get(0)
                            .containsValue("1"));

            check.run();

            assertThat(rows(sql)).isEqualTo(before);
            sql.execute("SET GLOBAL " + prefix + "enabled = 0");
            commit.join();
            Await.until("the row to show", () -> rows(sql) > before);
        }
    }

    private static String insert(int bytes) {
        return "INSERT INTO d.t (pad) VALUES (REPEAT('x', " + bytes + "));";
    }

    private static long rows(Sql sql) {
        return Long.parseLong(sql.value("SELECT COUNT(*) FROM d.t"));
    }
}
