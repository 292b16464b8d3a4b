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

        destination.answer(200);
        run.awaitLog("event=snapshot_finished");
        assertThat(status.value("snapshot_table_rows", "hook")).isEqualTo(3);
        assertThat(status.value("rows_total", "hook")).isEqualTo(3);
        status.awaitLevel("hook");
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
