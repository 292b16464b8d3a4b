package dev.tailrace.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class TailCommandIT {
    @AutoClose
    final Administrator admin = new Administrator();

    @OnServers({ServerKind.MARIADB, ServerKind.MARIADB_11_8, ServerKind.MYSQL_8_4})
    @InLongRound(ServerKind.MYSQL_8_4)
    void aRowsHistoryHasEachChangeAsItWasWithItsStatementAndConnection(Database database) throws IOException {
        boolean mariaDb = database.server().kind().isMariaDb();
        database.execute(
                "SET SESSION " + (mariaDb ? "binlog_annotate_row_events" : "binlog_rows_query_log_events") + " = ON");
        String start = Administrator.rotate(database) + ":4";
        List<String> chosen = List.of(
                "UPDATE orders SET id = 42 WHERE id = 41",
                "UPDATE orders SET state = 'paid'",
                "UPDATE orders SET id = 43 WHERE id = 42");
        database.execute("CREATE TABLE orders (id INT PRIMARY KEY, state CHAR(9)); CREATE TABLE log (line INT)");
        database.execute("INSERT INTO orders VALUES (7, 'new'), (41, 'new'); INSERT INTO log VALUES (42)");
        chosen.forEach(database::execute);
        database.execute("DELETE FROM orders");

        Run run = admin.of(database.server())
                .runs("tailrace tail --until-caught-up --start-position %s --include '%s.*' --where 'ID = 42'"
                        .formatted(start, database.name()));

        List<JsonNode> rows = run.rows();
        assertThat(rows)
                .extracting(row -> row.get("type").asText() + " " + row.at("/before/id") + " " + row.at("/after/id"))
                .containsExactly("UPDATE 41 42", "UPDATE 42 42", "UPDATE 42 43");
        assertThat(rows).extracting(row -> row.get("originalSql").asText()).isEqualTo(chosen);
        assertThat(rows)
                .extracting(row -> row.path("connectionId").asText())
                .containsOnly(
                        database.server().kind() == ServerKind.MARIADB ? "" : database.value("SELECT CONNECTION_ID()"));
        assertThat(run.stderr()).containsOnlyOnce(database.name() + ".log. It has no column ID, only line.");
        try (Stream<Path> left = Files.list(admin.tailrace.folder())) {
            assertThat(left).extracting(file -> file.getFileName().toString()).containsExactly(".my.cnf");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aTerminalIsAskedForThePasswordAndShownWhatChanged(Database database) throws IOException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, kept INT, note TEXT)");
        String start = Administrator.rotate(database) + ":4";
        database.execute("SET timestamp = 1000000000; INSERT INTO t VALUES (1, 5, 'a')");
        database.execute("UPDATE t SET note = '\033[2J\\n' /* \033]0;title\007 */");
        String tail =
                "tailrace tail --until-caught-up --start-position %s --include %s.t".formatted(start, database.name());

        Run asked = admin.of(database.server(), "")
                .starts("mkfifo keys; NO_COLOR=1 script -qefc '" + tail + "' /dev/null <> keys");
        asked.await("the prompt", () -> asked.stdout().contains("Password for " + Server.USER + "@"));
        Files.writeString(admin.tailrace.folder().resolve("keys"), Server.PASSWORD + "\n");
        Run coloured =
                admin.runs("TERM=xterm NO_COLOR= TAILRACE_PASSWORD=%s script -qec '%s --operations update' /dev/null"
                        .formatted(Server.PASSWORD, tail));

        assertThat(asked.awaitSuccess().stdout())
                .contains("2001-09-09T01:46:40Z INSERT " + database.name() + ".t id=1  kept=5, note='a'\r\n")
                .contains(
                        "2001-09-09T01:46:40Z UPDATE " + database.name() + ".t id=1  note: 'a' -> '\\u{1b}[2J\\n'\r\n")
                .contains("# UPDATE t SET note")
                .doesNotContain("\033", "\007", Server.PASSWORD);
        assertThat(coloured.stdout()).contains("\033[33mUPDATE\033[0m").doesNotContain("INSERT");
    }

    @OnServers(ServerKind.MARIADB)
    void itFollowsFromTheTimeGivenUntilItIsStopped(Database database) {
        Numbers numbers = new Numbers(database);
        database.execute("SET timestamp = UNIX_TIMESTAMP() - 3600");
        numbers.insert(1);
        database.execute("SET timestamp = DEFAULT");
        numbers.insert(1);
        admin.tailrace.configure(database);

        Run run = admin.tailrace.start(
                "tail",
                "-c",
                "tailrace.conf",
                "--since",
                "1m",
                "--include",
                database.name() + ".*",
                "--no-original-sql");
        run.awaitRows(1);
        numbers.insert(1);

        assertThat(Numbers.ids(run.awaitRows(2))).containsExactly(2, 3);
        assertThat(run.stdout()).doesNotContain("originalSql");
        assertThat(run.terminate()).isZero();
        assertThat(admin.tailrace.folder().resolve("state")).doesNotExist();
    }

    @OnServers(ServerKind.MARIADB)
    void mistakesAreNamedAtOnce(Database database) {
        String start = Administrator.rotate(database) + ":4";
        new Numbers(database).insert(1);
        admin.of(database.server());
        String tail = "tailrace tail --until-caught-up --start-position %s --include '%s.*' "
                .formatted(start, database.name());

        assertThat(admin.fails(2, tail + "-phunter2"))
                .contains("TAILRACE_PASSWORD")
                .doesNotContain("hunter2");
        assertThat(admin.fails(2, tail + "--where 'idd = 1'")).contains("no column idd", "fits none");
        assertThat(admin.fails(1, tail + "--transaction 9-9-9")).contains("9-9-9 is not in");
        assertThat(admin.fails(1, "tailrace tail --port " + Ports.free()))
                .contains(Ports.HOST)
                .hasLineCount(1);
    }
}
