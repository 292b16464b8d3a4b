package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;

/** A server that cannot prove its commits readable while any other query runs. */
class SnapshotLockingIT {
    private static final String DUMPS = "SELECT ID FROM information_schema.PROCESSLIST WHERE COMMAND = 'Binlog Dump'";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void aLockedRowHoldsUpTheCopyButNeitherTheStreamNorWriters(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-optimize-thread-scheduling=OFF");
                Database database = server.newDatabase();
                Sql writer = database.connect();
                Sql busy = database.connect()) {
            database.execute(
                    "DO GET_LOCK('busy', 0)",
                    "CREATE TABLE a (id INT PRIMARY KEY, n INT) SELECT seq id, 0 n FROM seq_1_to_3",
                    "CREATE TABLE b (id INT PRIMARY KEY, n INT) SELECT seq id, 0 n FROM seq_1_to_3");
            CompletableFuture<Void> running =
                    CompletableFuture.runAsync(() -> busy.execute("DO GET_LOCK('busy', 999)"));
            Await.until(
                    "another query to run",
                    () -> !database.column("SELECT ID FROM information_schema.PROCESSLIST WHERE STATE = 'User lock'")
                            .isEmpty());
            // The locking read of the first table proves nothing for the second.
            writer.execute("BEGIN", "UPDATE b SET n = 1 WHERE id = 3");

            Run run = tailrace.configure(database, Items.START).follow().awaitLog("event=snapshot_locking");
            run.awaitRows(4);
            List<String> dumps = database.column(DUMPS);
            database.execute("UPDATE b SET n = 2 WHERE id = 1");
            run.await("the update", () -> run.stdout().contains("UPDATE"));
            assertThat(run.rows())
                    .noneMatch(row -> row.get("table").asText().equals("b")
                            && row.at("/after/id").asInt() == 3);

            writer.execute("COMMIT");
            run.awaitLog("event=snapshot_finished");

            Replay.of(run.events()).assertEquals(database, "a", "b");
            assertThat(dumps).containsAll(database.column(DUMPS));
            database.execute("DO RELEASE_LOCK('busy')");
            running.join();
        }
    }
}
