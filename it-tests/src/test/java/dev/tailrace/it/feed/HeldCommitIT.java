package dev.tailrace.it.feed;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_10_5;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.server.StallingServer;
import dev.tailrace.it.server.StallingServer.Step;
import dev.tailrace.it.support.Await;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/**
 * Stalls a commit between the log and the table, on a server that is otherwise idle. A feed and a semi-synchronous
 * stream that were running must keep silent meanwhile, and so must a feed, a snapshot and a stream that start then.
 */
class HeldCommitIT {
    private static final String WAITING = "event=commit_awaited";
    private static final String LOCKING = "event=snapshot_locking";

    /** No replica comes, so commits do not wait; but a stream must act as if they might. */
    private static final String[] SEMI_SYNC = {"--rpl-semi-sync-master-enabled", "--rpl-semi-sync-master-timeout=0"};

    private final List<AutoCloseable> opened = new ArrayList<>();
    private StallingServer stalling;
    private Server server;
    private Database database;
    private FeedClient runningFeed;
    private Run runningStream;
    private Tailrace stoppedStream;
    private int commits;

    @AfterEach
    void close() throws Exception {
        for (int i = opened.size() - 1; i >= 0; i--) {
            opened.get(i).close();
        }
    }

    @OnServers(MARIADB)
    void nothingShowsACommitThatIsHeldAtAnyStep(ServerKind kind) {
        start(kind);
        for (Step step : List.of(Step.LOGGED, Step.ACKNOWLEDGED, Step.POSITIONED)) {
            hold(step, update(1), () -> {});
        }
    }

    @OnServers({MARIADB, MARIADB_10_5, MARIADB_11_8})
    void nothingShowsACommitThatIsHeldAroundARotation(ServerKind kind) {
        start(kind);
        // The commit rotates the log, which moves the snapshot position to the next file.
        database.execute("SET GLOBAL max_binlog_size = 4096");
        hold(Step.ACKNOWLEDGED, update(5000), () -> {});
        database.execute("SET GLOBAL max_binlog_size = 1073741824");

        // A rotation's checkpoint is written behind the commit, and moves the snapshot position past it.
        rotateWithoutCheckpoint();
        hold(Step.ACKNOWLEDGED, update(1), this::releaseCheckpoint);
    }

    @OnServers(MARIADB)
    void anXaCommitIsAwaitedButAPreparedOneIsNot(ServerKind kind) {
        start(kind);
        keepAThreadRunning();
        Sql prepared = open(database.connect());
        prepared.execute("XA START 'long'; INSERT INTO other VALUES (1); XA END 'long'; XA PREPARE 'long'");
        database.execute("FLUSH BINARY LOGS");
        awaitCheckpoint();
        Sql session = open(database.connect());
        session.execute("XA START 'x'; " + update(1) + "; XA END 'x'; XA PREPARE 'x'");
        runningFeed.awaitAllOf(server);

        List<Started> started = new ArrayList<>();
        stalling.holding(Step.COUNTED, () -> session.execute("XA COMMIT 'x'"), () -> {
            started.add(new Started());
            started.get(0).awaitWaiting();
            assertNothingIsReadable(started.get(0));
        });
        assertReadable(started.get(0));
    }

    @OnServers(MARIADB)
    void aCommitThatACheckpointHidesIsProvedByAnIdleServerALockOrTheNextCommit(ServerKind kind) {
        server = open(new StallingServer(kind)).server();
        database = open(server.newDatabase());
        createTables();
        rotateWithoutCheckpoint();
        database.execute(update(1));
        releaseCheckpoint();
        assertAnnouncesAll(open(new BinlogReader(server)));

        keepAThreadRunning();
        Started started = new Started();
        BinlogReader feed = started.feed;
        assertThat(lastValue(started.snapshot.awaitSuccess())).isEqualTo(commits);
        assertThat(started.snapshot.stderr()).contains(LOCKING);
        feed.run().awaitLog("The wait ends with the server's next commit");
        assertThat(feed.refusesClients()).isTrue();
        database.execute(update(1));
        assertAnnouncesAll(feed);
    }

    private void start(ServerKind kind) {
        stalling = open(new StallingServer(kind, SEMI_SYNC));
        server = stalling.server();
        database = open(server.newDatabase());
        createTables();
        stoppedStream = open(new Tailrace()).configure(database);
        stoppedStream.catchUp();
        Tailrace following = open(new Tailrace()).configure(database);
        following.catchUp();
        runningStream = following.follow();
        runningFeed = open(new BinlogReader(server)).connect();
        database.execute(update(1));
        runningStream.awaitRows(commits);
        runningFeed.awaitAllOf(server);
    }

    private void createTables() {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, pad TEXT)",
                "CREATE TABLE other (id INT PRIMARY KEY)",
                "INSERT INTO t VALUES (1, 0, '')");
    }

    private String update(int bytes) {
        return "UPDATE t SET n = " + ++commits + ", pad = REPEAT('x', " + bytes + ")";
    }

    private void hold(Step step, String update, Runnable meanwhile) {
        Sql session = open(database.connect());
        List<Started> started = new ArrayList<>();
        List<Run> resumed = new ArrayList<>();
        stalling.holding(step, () -> session.execute(update), () -> {
            meanwhile.run();
            started.add(new Started());
            resumed.add(stoppedStream.startCatchingUp());
            if (step == Step.ACKNOWLEDGED) {
                started.get(0).awaitWaiting();
                resumed.get(0).awaitLog(WAITING);
            } else {
                // Their questions wait for a lock that the commit holds.
                database.execute("DO SLEEP(2)");
            }
            assertNothingIsReadable(started.get(0));
            assertThat(lastValue(runningStream)).isLessThan(commits);
            assertThat(lastValue(resumed.get(0))).isLessThan(commits);
        });
        assertReadable(started.get(0));
        runningStream.await("the commit", () -> lastValue(runningStream) == commits);
        assertThat(lastValue(resumed.get(0).awaitSuccess())).isEqualTo(commits);
    }

    /** A feed and a snapshot that start while the commit is held. */
    private final class Started {
        final BinlogReader feed = open(new BinlogReader(server));
        final Run snapshot = open(new Tailrace())
                .configure(database, "sinks.out.start = snapshot")
                .startCatchingUp();

        void awaitWaiting() {
            feed.run().awaitLog(WAITING);
            snapshot.await(
                    "the snapshot to wait",
                    () -> snapshot.stderr().contains(WAITING)
                            || snapshot.stderr().contains(LOCKING));
        }
    }

    private void assertNothingIsReadable(Started started) {
        assertThat(database.value("SELECT n FROM t")).isEqualTo(String.valueOf(commits - 1));
        assertThat(runningFeed.hasUnreadBytes()).as("announced while held").isFalse();
        assertThat(started.feed.refusesClients()).isTrue();
        assertThat(started.snapshot.rows()).isEmpty();
    }

    private void assertReadable(Started started) {
        assertThat(runningFeed.awaitAllOf(server)).hasSize(1);
        assertAnnouncesAll(started.feed);
        assertThat(lastValue(started.snapshot.awaitSuccess())).isEqualTo(commits);
        started.feed.close();
    }

    private void assertAnnouncesAll(BinlogReader feed) {
        FeedClient client = feed.connect();
        client.awaitAllOf(server);
        assertThat(client.announced().set()).isEqualTo(FeedParser.setOf(server.executedGtids()));
    }

    private static int lastValue(Run run) {
        List<JsonNode> rows = run.rows();
        return rows.isEmpty() ? 0 : rows.get(rows.size() - 1).at("/after/n").asInt();
    }

    /** The checkpoint waits for InnoDB's log to be flushed, which from now on happens only on cue. */
    private void rotateWithoutCheckpoint() {
        server.execute(
                "SET sql_log_bin = 0, GLOBAL innodb_flush_log_at_trx_commit = 0, GLOBAL innodb_flush_log_at_timeout = 2700",
                "DO SLEEP(1.1)",
                "INSERT INTO " + database.name() + ".other VALUES (1)",
                "FLUSH BINARY LOGS");
    }

    private void releaseCheckpoint() {
        server.execute(
                "SET sql_log_bin = 0, GLOBAL innodb_flush_log_at_trx_commit = 1",
                "DELETE FROM " + database.name() + ".other");
        awaitCheckpoint();
    }

    private void awaitCheckpoint() {
        String file = database.value("SHOW MASTER STATUS");
        Await.until(
                "the checkpoint",
                () -> database.rows("SHOW BINLOG EVENTS IN '" + file + "'").stream()
                        .anyMatch(event -> file.equals(event.get("Info"))));
    }

    private void keepAThreadRunning() {
        database.execute("SET GLOBAL event_scheduler = ON");
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.add(resource);
        return resource;
    }
}
