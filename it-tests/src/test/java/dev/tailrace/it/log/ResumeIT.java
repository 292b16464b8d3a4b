package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** A stream goes on only where the server's history is provably the one that it has been reading. */
class ResumeIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void aLaggingServerIsWaitedForAndADivergedOneStopsTheStream(ServerKind kind) {
        try (Server first = Servers.start(kind);
                Server second = Servers.startReplicaOf(first);
                Database database = first.newDatabase()) {
            String insert = "INSERT INTO " + database.name() + ".t VALUES ";
            database.execute("CREATE TABLE t (a INT)");
            Replication.awaitCaughtUp(second, first);
            Replication.detach(second);
            tailrace.configure(database).catchUp();
            first.execute(insert + "(1)");
            tailrace.catchUp();

            Run waiting = tailrace.configure(database, "source.port = " + second.port())
                    .follow()
                    .awaitLog("event=waiting_for_server");
            first.execute(insert + "(2)");
            Replication.follow(second, first);
            waiting.awaitRows(1);
            assertThat(waiting.terminate()).isZero();
            assertThat(Changes.rows(waiting)).containsExactly("INSERT t 2");

            Replication.detach(second);
            first.execute(insert + "(3)");
            String onlyOnFirst = tailrace.configure(database)
                    .catchUp()
                    .rows()
                    .get(0)
                    .get("gtid")
                    .asText();
            second.execute(insert + "(4)", insert + "(5)");
            Run stopped = tailrace.configure(
                            database, "source { port = " + second.port() + ", catch-up-timeout = 1 s }")
                    .follow();
            assertThat(Changes.failure(stopped, 1))
                    .contains("The sink has " + onlyOnFirst + ",", "diverged", "tailrace checkpoint set");
            assertThat(stopped.events()).isEmpty();
        }
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void aResetServerStopsTheStreamEvenOnceItHasUsedTheSameGtidsAgain(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase();
                Tailrace stoppedMeanwhile = new Tailrace()) {
            database.execute("CREATE TABLE t (a INT)");
            stoppedMeanwhile.configure(database).catchUp();
            tailrace.configure(database, "source { heartbeat = 200 ms }").catchUp();
            Run running = tailrace.follow();
            database.execute("INSERT INTO t VALUES (1)");
            running.awaitRows(1);
            long second = Instant.now().getEpochSecond();
            Await.until("the next second", () -> Instant.now().getEpochSecond() > second);

            database.execute(kind.isMariaDb() ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS");
            assertThat(Changes.failure(running, 1)).contains("was reset");
            IntStream.range(2, 30).forEach(a -> database.execute("INSERT INTO t VALUES (" + a + ")"));

            Run resumed = stoppedMeanwhile.startCatchingUp();
            assertThat(Changes.failure(resumed, 1))
                    .contains("was reset", server.executedGtids(), "tailrace checkpoint set");
            assertThat(resumed.events()).isEmpty();
        }
    }

    @OnEachFlavour
    void aCommitThatNoReplicaAcknowledgedNeverReachesTheSink(ServerKind kind) {
        try (Server first = Servers.start(kind, Replication.semiSyncOptions(kind));
                Server second = Servers.startReplicaOf(first, Replication.semiSyncOptions(kind));
                Database database = first.newDatabase()) {
            String insert = "INSERT INTO " + database.name() + ".t VALUES ";
            String source = kind.isMariaDb() ? "rpl_semi_sync_master_" : "rpl_semi_sync_source_";
            database.execute(
                    "CREATE TABLE t (a INT)",
                    "SET GLOBAL " + source + "wait_point = AFTER_SYNC",
                    "SET GLOBAL " + source + "timeout = 600000",
                    "SET GLOBAL " + source + "enabled = ON");
            second.execute("SET GLOBAL rpl_semi_sync_" + (kind.isMariaDb() ? "slave" : "replica") + "_enabled = ON");
            Replication.follow(second, first);
            tailrace.configure(database, Tailrace.hosts(first.port(), second.port()))
                    .catchUp();
            Run run = tailrace.follow();
            first.execute(insert + "(1)");
            run.awaitRows(1);

            Replication.awaitCaughtUp(second, first);
            Replication.detach(second);
            FilePosition before = Changes.endOfLog(first);
            CompletableFuture<Void> unacknowledged = CompletableFuture.runAsync(() -> first.execute(insert + "(2)"));
            Await.until(
                    "the commit to be logged", () -> !Changes.endOfLog(first).equals(before));
            awaitPolling(first);
            assertThat(unacknowledged).isNotDone();
            first.kill();
            second.execute(insert + "(3)");

            run.awaitRows(2);
            assertThat(Changes.rows(run)).containsExactly("INSERT t 1", "INSERT t 3");
        }
    }

    @OnEachFlavour
    void twoReadersWithOneServerIdAreToldSoAndDoNotEvictEachOtherForEver(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        try (Tailrace rival = new Tailrace()) {
            tailrace.configure(database, "source.server-id = 4242").catchUp();
            Run evicted = tailrace.follow();
            database.execute("INSERT INTO t VALUES (1)");
            evicted.awaitRows(1);

            rival.configure(database, "source.server-id = 4242").follow();

            assertThat(Changes.failure(evicted, 1)).contains("server id 4242", "source.server-id");
        }
    }

    @OnServers(MARIADB)
    void aWrongPasswordFailsAtOnceEvenWhileAnotherHostIsDown(Database database) {
        String hosts = "hosts = [\"%1$s:%2$d\", \"%1$s:%3$d\"]"
                .formatted(Ports.HOST, Ports.free(), database.server().port());

        Run run = tailrace.configure(database, "source { host = null, password = wrong, " + hosts + " }")
                .follow();

        assertThat(Changes.failure(run, 1)).contains("Access denied").doesNotContain("waiting_for_server");
    }

    @OnServers(MARIADB)
    void aReplicaThatDoesNotLogWhatItAppliesIsRefused(Server source) {
        try (Server replica = Servers.startReplicaOf(source, "--skip-log-slave-updates", "--replicate-do-db=none")) {
            Run run = tailrace.configure(replica, "sinks.out.type = stdout").follow();

            assertThat(Changes.failure(run, 1)).contains("log_slave_updates=ON");
        }
    }

    /** A burst of queries that are not our own shows that the sink has read the commit and is holding it back. */
    private static void awaitPolling(Server server) {
        try (Sql sql = server.connect()) {
            long before = statements(sql);
            long[] own = {0};
            Await.until("the sink to ask about the commit many times", () -> statements(sql) - before - ++own[0] > 50);
        }
    }

    private static long statements(Sql sql) {
        return Long.parseLong(
                sql.rows("SHOW GLOBAL STATUS LIKE 'Questions'").get(0).get("Value"));
    }
}
