package dev.tailrace.it.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import org.junit.jupiter.api.AutoClose;

/** What the log, the probes and the metrics say at a start, and of a snapshot. */
class SignalsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Destination destination = new Destination();

    final StatusPort status = new StatusPort();

    @OnServers(ServerKind.MARIADB)
    void aSnapshotCountsOnlyWhatTheWebhookHasAccepted(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (3)");
        destination.answer(503);
        Run run = tailrace.configure(
                        database.server(),
                        status.setting(),
                        destination.sink("hook", database.name() + ".*"),
                        "sinks.hook.start = snapshot")
                .follow();

        run.awaitLog("attempt=3");
        assertThat(status.value("snapshot_tables_left", "hook")).isOne();
        assertThat(status.value("snapshot_table_rows", "hook")).isZero();
        assertThat(status.value("lag_seconds", "hook")).isPositive();
        assertThat(status.value("lag_transactions", "hook")).isPositive();
        assertThat(run.stderr()).doesNotContain("snapshot_finished");
        assertThat(status.value("tables_following", "hook")).isZero();

        destination.answer(200);
        run.awaitLog("event=snapshot_finished");
        assertThat(status.value("snapshot_table_rows", "hook")).isEqualTo(3);
        assertThat(status.value("rows_total", "hook")).isEqualTo(3);
        status.awaitLevel("hook");
        assertThat(status.value("tables_following", "hook")).isOne();
        String labels = "{database=\"" + database.name() + "\",sink=\"hook\",table=\"t\"} ";
        assertThat(status.get("/metrics").body())
                .contains(
                        "tailrace_table_copied_rows" + labels + "3.0", "tailrace_table_changes_total" + labels + "0.0");
    }

    @OnServers(ServerKind.MARIADB)
    void checkpointShowGivesEachTablesStateAndLag(Database database) {
        database.execute(
                "CREATE TABLE a (id INT PRIMARY KEY)",
                "CREATE TABLE b LIKE a",
                "CREATE TABLE `c d` LIKE a",
                "INSERT INTO a VALUES (2), (3)",
                "INSERT INTO b SELECT seq FROM seq_1_to_100000");
        Run run = tailrace.configure(
                        database,
                        "sinks.out { start = snapshot, snapshot-threads = 1, snapshot-rows-per-second = 200 }")
                .follow();
        run.awaitRows(3);
        assertThat(run.terminate()).isZero();
        database.execute("INSERT INTO a VALUES (1)");

        String shown = tailrace.start("checkpoint", "show", "-c", "tailrace.conf")
                .awaitSuccess()
                .stdout();

        assertThat(shown.replace(database.name(), "db")
                        .replaceAll("lag_transactions=[1-9]\\d*", "LAG")
                        .lines()
                        .skip(1))
                .containsExactly(
                        "  table=\"db.c d\" state=waiting rows=0 LAG",
                        "  table=db.b state=copying rows=" + (run.rows().size() - 2) + " LAG",
                        "  table=db.a state=following rows=2 LAG");
    }

    @OnServers(ServerKind.MARIADB)
    void aNewSinkWaitsForItsServerUnlessItIsOnlyToCatchUp(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
        try (TcpProxy link = new TcpProxy(Ports.free())) {
            tailrace.configure(database, status.setting(), "source.port = " + link.port());
            assertThat(tailrace.startCatchingUp().awaitExit()).isOne();

            Run run = tailrace.follow().awaitLog("attempt=2");
            assertThat(status.get("/health").statusCode()).isEqualTo(200);
            assertThat(status.get("/ready").statusCode()).isEqualTo(503);

            link.pointAt(database.server().port());
            run.awaitLog("level=info event=started sink=out server=" + Ports.HOST + ":" + link.port() + " position=");
            database.execute("INSERT INTO t VALUES (1)");
            assertThat(run.awaitRows(1)).hasSize(1);
        }
    }
}
