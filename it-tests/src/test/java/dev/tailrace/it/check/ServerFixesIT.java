package dev.tailrace.it.check;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Each fix that the check prints is applied as printed, and must make the check pass. */
class ServerFixesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final String feed = "sinks.proxy { type = proxysql, listen = \"" + Ports.HOST + ":" + Ports.free() + "\" }";

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void thePrintedStatementsMakeABareAccountAndAServerWithWrongSettingsReady(ServerKind kind) {
        try (Server server = Servers.start(
                kind,
                "--binlog-format=MIXED",
                "--binlog-row-image=MINIMAL",
                "--loose-binlog-expire-logs-seconds=600",
                "--loose-binlog-annotate-row-events=OFF",
                "--loose-gtid-mode=OFF",
                "--loose-enforce-gtid-consistency=OFF")) {
            server.execute("""
                    CREATE USER `o'b``r@én`@`127.0.%%` IDENTIFIED BY '%s';
                    CREATE DATABASE my_shop; CREATE TABLE my_shop.t (id INT PRIMARY KEY);
                    INSERT INTO my_shop.t VALUES (1);
                    CREATE DATABASE myxshop; CREATE TABLE myxshop.t (id INT PRIMARY KEY);
                    CREATE DATABASE crm; CREATE TABLE crm.`a ``b'` (id INT PRIMARY KEY, v INT);
                    INSERT INTO crm.`a ``b'` VALUES (1, 2);
                    GRANT SELECT (id) ON crm.`a ``b'` TO `o'b``r@én`@`127.0.%%`""".formatted(Server.PASSWORD));
            String user = "source.user = \"o'b`r@én\"";
            tailrace.configure(
                    server,
                    user,
                    feed,
                    "sinks.out { type = stdout, start = snapshot, original-sql = true }",
                    "sinks.out { include = [\"my_shop.*\", \"crm.a*\"] }");

            Checked before = Checked.of(tailrace);
            assertThat(before.status()).isEqualTo(1);
            assertThat(before.topics("FAIL"))
                    .as(before.report())
                    .contains("privileges", "format", "select", "snapshot");
            assertThat(before.topics("FAIL").contains("gtids")).isEqualTo(!kind.isMariaDb());
            assertThat(before.topics("WARN")).contains("row-image", "original-sql");
            assertThat(before.topics("WARN").contains("retention")).isEqualTo(kind != ServerKind.MYSQL_5_7);
            assertThat(tailrace.folder().resolve("state")).doesNotExist();
            Run refused = tailrace.startCatchingUp();
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.stderr()).contains(before.fixes("SQL").get(0));

            before.applySql(server);

            Checked.of(tailrace).assertClean();
            assertThat(tailrace.catchUp().rows()).hasSize(2);

            List<String> fullMetadata = Checked.of(tailrace).recommended("row-metadata", "SQL");
            assertThat(fullMetadata.isEmpty()).isEqualTo(kind == ServerKind.MYSQL_5_7);
            // The underscore was no wildcard in the GRANT.
            tailrace.configure(server, user, "sinks.other { type = stdout, include = [\"myxshop.*\"] }");
            Checked.of(tailrace).assertFails("select");

            server.execute(fullMetadata.toArray(String[]::new));
            assertThat(Checked.of(tailrace).topics("note")).doesNotContain("row-metadata");
        }
    }

    @OnServers(ServerKind.MYSQL_8_4)
    void aShortExpiryDoesNotCountWhileTheServerPurgesNothing(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-expire-logs-seconds=600")) {
            tailrace.configure(server, "sinks.out { type = stdout }");
            assertThat(Checked.of(tailrace).topics("WARN")).contains("retention");

            server.execute("SET GLOBAL binlog_expire_logs_auto_purge = OFF");

            assertThat(Checked.of(tailrace).topics("WARN")).doesNotContain("retention");
        }
    }

    @OnServers(MARIADB)
    void eachSinkIsAskedOnlyForWhatItNeeds(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind, "--binlog-format=STATEMENT", "--binlog-row-metadata=FULL")) {
            server.execute(
                    "CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY)",
                    "REVOKE SELECT, REPLICATION SLAVE ON *.* FROM " + Server.USER);
            Files.createFile(tailrace.folder().resolve("file"));
            tailrace.configure(server, feed, "state-dir = file");

            Checked onlyMonitors = Checked.of(tailrace).assertFails("privileges");
            Run refused = tailrace.follow();
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.stderr()).contains(onlyMonitors.fixes("SQL"));
            onlyMonitors.applySql(server);
            Checked.of(tailrace).assertClean();

            String rows = "sinks.out { type = stdout, include = [\"shop.*\"] }";
            Checked.of(tailrace.configure(server, rows, "state-dir = file"))
                    .assertFails("format", "folder", "checkpoint")
                    .applySql(server);
            Checked.of(tailrace.configure(server, rows)).assertClean();

            server.execute("SET GLOBAL binlog_row_metadata = NO_LOG");
            Checked blind = Checked.of(tailrace).assertFails("select");
            refused = tailrace.startCatchingUp();
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.stderr()).contains(blind.fixes("SQL"));

            // Without an include, the sink follows databases that the account may or may not see.
            tailrace.configure(server, "sinks.out.type = stdout");
            Checked.of(tailrace).assertFails("select");
            blind.applySql(server);
            Checked.of(tailrace).assertFails().assertWarnsOf("select").applySql(server);
            Checked.of(tailrace).assertClean();
        }
    }

    @OnServers(MARIADB)
    void thePrintedOptionsMendAServerThatLogsNothingOrTooLittle(ServerKind kind) {
        List<String> options = new ArrayList<>(List.of("--skip-log-bin", "--binlog-do-db=other"));
        for (List<String> failing : List.of(List.of("binlog"), List.of("filters"), List.<String>of())) {
            try (Server server = Servers.start(kind, options.toArray(String[]::new))) {
                tailrace.configure(server, "sinks.out { type = stdout, include = [\"shop.*\"] }");

                Checked checked = Checked.of(tailrace).assertFails(failing.toArray(String[]::new));

                checked.fixes("my.cnf").forEach(option -> options.add("--" + option));
            }
        }
    }

    @OnServers(MARIADB)
    void aReplicaThatHasStoppedIsNamedAndStarted(ServerKind kind) {
        try (Server source = Servers.start(kind);
                Server replica = Servers.startReplicaOf(source, "--replicate-ignore-table=shop.log")) {
            source.execute("CREATE DATABASE shop");
            Replication.awaitCaughtUp(replica, source);
            tailrace.configure(replica, "sinks.out.type = stdout");
            Checked.of(tailrace).assertFails().assertWarnsOf("filters");

            replica.execute("STOP SLAVE SQL_THREAD");
            Checked.of(tailrace).assertWarnsOf("replication").applySql(replica);
            Checked stopped = Checked.of(tailrace).assertFails("replication");
            assertThat(tailrace.catchUp().stderr()).contains("event=check_warning topic=replication");
            stopped.applySql(replica);

            Checked.of(tailrace).assertFails().assertWarnsOf("filters");
        }
    }

    @OnServers(MARIADB)
    void aReplicaUnderMixedPassesOnItsSourcesRowsAndSoStopsNoNewSink(ServerKind kind) {
        try (Server source = Servers.start(kind);
                Server replica = Servers.startReplicaOf(source, "--binlog-format=MIXED", "--binlog-ignore-db=crm")) {
            source.execute("CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY)");
            Replication.awaitCaughtUp(replica, source);
            // Nor does a filter on a database that the sink excludes.
            tailrace.configure(
                    replica,
                    "sink-defaults.include = [\"shop.*\", \"crm.*\"]",
                    "sinks.out { type = stdout, exclude = [\"crm.*\"] }");
            assertThat(tailrace.catchUp().stderr()).contains("event=check_warning topic=format");

            source.execute("INSERT INTO shop.t VALUES (1)");
            Replication.awaitCaughtUp(replica, source);

            assertThat(tailrace.catchUp().rows()).hasSize(1);
        }
    }
}
