package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Tables that cannot be copied. */
class SnapshotObstaclesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void aRequestThatCannotBeMetLeavesTheSinkRunning(Database database) {
        String name = database.name();
        database.execute(
                "CREATE TABLE denied (id INT PRIMARY KEY, hidden INT)",
                "CREATE TABLE sound (id INT PRIMARY KEY) SELECT 1 id",
                "CREATE USER " + name,
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + name,
                "GRANT SELECT ON " + name + ".* TO " + name);
        Run run = tailrace.configure(database, Items.START, "source { user = " + name + ", password = \"\" }")
                .follow()
                .awaitLog("event=snapshot_finished");
        database.execute(
                "GRANT SELECT ON sound TO " + name,
                "GRANT SELECT (id) ON denied TO " + name,
                "REVOKE SELECT ON " + name + ".* FROM " + name);

        // The command would refuse these, unless they came about after it ran.
        StateFolder.snapshotRequests(tailrace.folder().resolve("state"), "out")
                .add(List.of(name + ".denied", name + ".gone", name + ".sound"));
        run.awaitRows(2);
        database.execute("INSERT INTO sound VALUES (2)");
        run.awaitRows(3);

        assertThat(run.terminate()).isZero();
        assertThat(tables(run)).containsExactly("sound", "sound", "sound");
        String refused = "level=error event=snapshot_refused table=" + name;
        assertThat(run.stderr())
                .containsPattern(refused + ".denied .*Grant SELECT")
                .containsPattern(refused + ".gone .*No such table");
        Run next = tailrace.catchUp();
        assertThat(next.events()).isEmpty();
        assertThat(next.stderr()).doesNotContain("snapshot_refused");
    }

    @OnEachFlavour
    void aTableThatTheServerCannotOpenWaitsForTheNextStart(Database database) {
        String child = "CREATE TABLE child (id INT PRIMARY KEY) ENGINE = MyISAM";
        database.execute(
                child,
                "CREATE TABLE merged (id INT PRIMARY KEY) ENGINE = MERGE UNION = (child)",
                "CREATE TABLE sound (id INT PRIMARY KEY) SELECT 1 id",
                "DROP TABLE child");
        try {
            Run first = tailrace.configure(database, Items.START).catchUp();
            assertThat(tables(first)).containsExactly("sound");
            assertThat(first.stderr())
                    .containsPattern("event=snapshot_postponed table=" + database.name() + ".merged .*underlying table")
                    .doesNotContain("snapshot_finished");
        } finally {
            database.execute(child, "INSERT INTO child VALUES (1)");
        }

        Run second = tailrace.catchUp();
        assertThat(tables(second)).containsExactly("child", "merged");
        assertThat(second.stderr()).contains("snapshot_finished");
    }

    @OnServers(ServerKind.MARIADB)
    void aFailedSelectQuotesNoKey(Database database) {
        database.execute("CREATE TABLE t (k VARCHAR(9) PRIMARY KEY) COLLATE utf8mb4_bin");
        tailrace.configure(database, Items.START).catchUp();
        // No server fails on cue, but this cursor is a syntax error, which the server quotes.
        StoredCopy.put(tailrace, database, "t", "1", "1", "false", "k", "[k, varchar(9), utf8mb4_bin]", ") secret");

        Run run = tailrace.startCatchingUp();

        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stderr()).contains(database.name() + ".t", "error 1064").doesNotContain("secret");
    }

    private static List<String> tables(Run run) {
        return run.rows().stream().map(row -> row.get("table").asText()).toList();
    }
}
