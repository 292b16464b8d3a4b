package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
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
import dev.tailrace.it.support.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Snapshots on servers that hold commits back, only replicate, or fail. */
class SnapshotServersIT {
    @OnEachFlavour
    void aCommitThatIsLoggedButNotYetReadableIsNotMissed(ServerKind kind) {
        try (Server server = Servers.start(kind, Replication.semiSyncOptions(kind))) {
            snapshotDuringSemiSyncWait(server);
            if (!kind.isMariaDb()) {
                server.execute(
                        "SET GLOBAL gtid_mode = ON_PERMISSIVE",
                        "SET GLOBAL gtid_mode = OFF_PERMISSIVE",
                        "SET GLOBAL gtid_mode = OFF");
                snapshotDuringSemiSyncWait(server);
                snapshotWhileSomeCommitIsAlwaysUnderWay(server);
            }
        }
    }

    /** The count of transactions in flight never falls to zero, so the ones that follow must prove the earlier. */
    private static void snapshotWhileSomeCommitIsAlwaysUnderWay(Server server) {
        try (Database database = server.newDatabase();
                Sql owner = database.connect();
                Tailrace tailrace = new Tailrace()) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT)", "INSERT INTO t VALUES (1, 0)");
            owner.execute("SET gtid_next = ANONYMOUS");
            Run run = tailrace.configure(database, Items.START).startCatchingUp();
            run.awaitLog("event=commit_awaited");
            database.execute("UPDATE t SET a = 1");
            Replay.of(run.awaitSuccess().events()).assertEquals(database, "t");
        }
    }

    private static void snapshotDuringSemiSyncWait(Server server) {
        String semiSync = "rpl_semi_sync_" + (server.kind().isAtLeast(ServerKind.MYSQL_8_0) ? "source" : "master");
        try (Database database = server.newDatabase();
                Tailrace tailrace = new Tailrace()) {
            database.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, a INT)",
                    "INSERT INTO t VALUES (1, 0), (2, 0)",
                    "SET GLOBAL " + semiSync + "_timeout = 600000, GLOBAL " + semiSync + "_wait_point = AFTER_SYNC",
                    "SET GLOBAL " + semiSync + "_enabled = ON");
            CompletableFuture<?> held =
                    Background.run(() -> server.execute("UPDATE " + database.name() + ".t SET a = 1 WHERE id = 1"));
            Await.until(
                    "the commit to wait",
                    () -> database.rows("SHOW STATUS LIKE '" + semiSync + "_wait_sessions'")
                            .get(0)
                            .containsValue("1"));

            Run run = tailrace.configure(database, Items.START).startCatchingUp();
            // With GTIDs, MySQL's commit is not in the position yet, and so the stream waits rather than the snapshot.
            run.awaitLog("event=commit_awaited");
            assertThat(database.value("SELECT a FROM t WHERE id = 1")).isEqualTo("0");
            database.execute("SET GLOBAL " + semiSync + "_enabled = OFF");
            held.join();
            Replay.of(run.awaitSuccess().events()).assertEquals(database, "t");
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void aSnapshotBeginsOnAReadOnlyReplicaAndGoesOnWhereItWasOnAnotherServer(ServerKind kind) {
        try (Server source = Servers.start(kind);
                Server replica = Servers.startReplicaOf(source);
                Database database = source.newDatabase();
                Tailrace tailrace = new Tailrace()) {
            replica.execute("SET GLOBAL " + (kind.isMariaDb() ? "read_only" : "super_read_only") + " = ON");
            Items.create(database, "items");
            Replication.awaitCaughtUp(replica, source);
            tailrace.configure("source { hosts = [\"%1$s:%2$d\", \"%1$s:%3$d\"], user = %4$s, password = %5$s }\n"
                            .formatted(Ports.HOST, replica.port(), source.port(), Server.USER, Server.PASSWORD)
                    + "sinks.out.type = stdout\n" + Items.START);
            try (HeldRun run = new HeldRun(tailrace)) {
                run.read(300);
                replica.kill();
                database.execute("UPDATE items SET a = 1 WHERE id % 1000 = 0", "DELETE FROM items WHERE id % 700 = 0");
                List<JsonNode> events = run.finish();
                Replay.of(events).assertEquals(database, "items");
                assertThat(run.stderr()).contains("event=reconnecting");
                assertThat(Replay.snapshotRows(events)).isLessThanOrEqualTo(Items.ROWS);
            }
        }
    }
}
