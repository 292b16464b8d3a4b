package dev.tailrace.it.check;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.log.Changes;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class CheckIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void eachHostIsTriedAndEachWayOfNotGettingInIsNamed(Database database) throws IOException {
        int closed = Ports.free();
        int open = database.server().port();
        Checked oneDown = Checked.of(tailrace.configure(database, Tailrace.hosts(open, closed)))
                .assertFails("connection");
        assertThat(oneDown.report())
                .contains("Cannot connect to " + Ports.HOST + ":" + closed, "Sink out on " + Ports.HOST + ":" + open);

        tailrace.configure(database, "source.tls.ca = \"" + new Authority().certificate() + "\"");
        assertThat(Checked.of(tailrace).assertFails("connection").report()).contains("Set tls.ca");

        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Ports.HOST))) {
            tailrace.configure(
                    database,
                    "source { user = newcomer, password = hunter2 }",
                    "sinks.proxy { type = proxysql, listen = \"" + Ports.HOST + ":" + taken.getLocalPort() + "\" }");
            Checked stranger = Checked.of(tailrace).assertFails("login", "destination");
            assertThat(stranger.report())
                    .contains("Cannot listen on", "REPLICATION CLIENT, SELECT ON")
                    .containsOnlyOnce("CREATE USER")
                    .doesNotContain("hunter2");

            database.execute(stranger.fixes("SQL").get(0).replaceFirst("<.*>", "'hunter2'"));
            assertThat(Checked.of(tailrace).topics("ok")).contains("login");
        }

        assertThat(tailrace.configure("sinks {}")
                        .start("check", "-c", "tailrace.conf")
                        .awaitExit())
                .isEqualTo(2);
    }

    @OnServers(MARIADB)
    void aCheckLeavesARunningProcessAloneAndFindsAPositionThatWasPurged(ServerKind kind) throws IOException {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            Files.writeString(tailrace.folder().resolve("password.txt"), "\uFEFF" + Server.PASSWORD + "\r\n");
            tailrace.configure(
                            database,
                            "source { server-id = 77, password = ${file.\"password.txt\"} }",
                            "sinks.proxy { type = proxysql, listen = \"" + Ports.HOST + ":" + Ports.free() + "\" }")
                    .catchUp();
            Run running = tailrace.follow().awaitLog("event=feed_open");
            database.execute("INSERT INTO t VALUES (1)");
            running.awaitRows(1);
            String gtids = server.executedGtids();

            assertThat(Checked.of(tailrace).assertClean().report()).contains("The log goes on from");

            assertThat(server.executedGtids()).isEqualTo(gtids);
            database.execute("INSERT INTO t VALUES (2)");
            running.awaitRows(2);
            assertThat(running.terminate()).isZero();
            assertThat(running.stderr().lines()).allMatch(line -> line.contains(" level=info "));

            database.execute("INSERT INTO t VALUES (3)");
            Changes.purgeAll(server);
            Checked lost = Checked.of(tailrace).assertFails("position");
            assertThat(lost.report()).contains("has purged");
            tailrace.start(lost.fixes("shell")
                            .get(0)
                            .substring("tailrace ".length())
                            .split(" "))
                    .awaitSuccess();
            Checked.of(tailrace).assertClean();
            assertThat(tailrace.catchUp().rows()).hasSize(3);
        }
    }

    @OnServers(MARIADB)
    void whatTheLogCannotShowAndPatternsThatMatchNothingAreNamedByCheckAndByRun(Database database) {
        database.execute("""
                CREATE TABLE parent (id INT PRIMARY KEY);
                CREATE TABLE `chi"ld
                level=error` (id INT, FOREIGN KEY (id) REFERENCES parent (id) ON DELETE SET NULL);
                CREATE VIEW orders AS SELECT 1""");
        String tables = "sinks.out.include = [\"DB.PARENT\", \"DB.chi*\", \"DB.orders\", \"absent.*\"]"
                .replace("DB", database.name());

        Checked checked = Checked.of(tailrace.configure(database, tables, "sinks.out.start = snapshot"))
                .assertFails("tables")
                .assertWarnsOf("tables", "cascades");
        assertThat(checked.report()).contains(".orders is a view", "absent.* matches no table");

        List<JsonNode> log = tailrace.configure(database, tables.replace(".orders", ".orders*"), "log.format = json")
                .catchUp()
                .stderr()
                .lines()
                .map(line -> Unchecked.get(() -> Run.JSON.readTree(line)))
                .filter(line -> line.has("topic"))
                .toList();
        assertThat(log).extracting(line -> line.get("topic").asText()).containsExactly("tables", "tables", "cascades");
        assertThat(log.get(2).get("problem").asText()).contains(database.name() + ".chi\"ld\nlevel=error");
    }

    @OnServers(MARIADB)
    void aRunWhoseStdoutIsClosedFailsBeforeItsFirstChange(Database database) throws IOException {
        tailrace.configure(database);
        Process run = new ProcessBuilder(
                        "sh",
                        "-c",
                        "exec \"$0\" run -c tailrace.conf --until-caught-up 1</dev/null",
                        Programs.inProject("bin/tailrace").toString())
                .directory(tailrace.folder().toFile())
                .start();

        assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8))
                .contains("event=sink_failed", "not open for writing");
    }
}
