package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AutoClose;

class StatementsIT {
    private static final String DELIVER = "sinks.out.statements = deliver";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void aChangeLoggedAsAStatementStopsTheStreamUntilTheRemedyIsTaken(Database database) {
        database.execute("CREATE TABLE t (a VARCHAR(20))");
        tailrace.configure(database).catchUp();
        database.execute("INSERT INTO t VALUES ('row')");
        FilePosition at = Changes.endOfLog(database.server());
        database.execute("SET binlog_format = STATEMENT", "INSERT INTO t VALUES ('private')");

        Run stopped = tailrace.startCatchingUp();

        assertThat(Changes.failure(stopped, 1))
                .contains(at.toString(), database.name() + ".t", "binlog_format=ROW", "statements = deliver")
                .doesNotContain("private");
        assertThat(Changes.rows(stopped)).containsExactly("INSERT t row");
        assertThat(tailrace.configure(database, DELIVER).catchUp().events())
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.get("type").asText()).isEqualTo("STATEMENT");
                    assertThat(event.get("database").asText()).isEqualTo(database.name());
                    assertThat(event.get("statement").asText()).isEqualTo("INSERT INTO t VALUES ('private')");
                });
    }

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void aStatementReplayedWithItsContextWritesTheSameRow(Database database) {
        database.execute(
                "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, earlier BIGINT, r DOUBLE, s VARCHAR(9), i BIGINT,"
                        + " u BIGINT UNSIGNED, d DECIMAL(30, 9), f DOUBLE, n INT) AUTO_INCREMENT = 40",
                "INSERT INTO t VALUES ()");
        tailrace.configure(database, DELIVER).catchUp();
        database.execute(
                "SET binlog_format = STATEMENT, @s = CONVERT('é''s' USING latin1), @i = -7, @u = ~0,"
                        + " @d = -0.000000007, @f = 0.1e0, @n = NULL",
                "INSERT INTO t VALUES (NULL, LAST_INSERT_ID(), RAND(), @s, @i, @u, @d, @f, @n)");
        List<Map<String, String>> written = database.rows("SELECT * FROM t WHERE id = 41");

        JsonNode event = tailrace.catchUp().events().get(0);

        try (Sql replay = database.connect()) {
            replay.execute("DELETE FROM t");
            event.at("/context/userVariables")
                    .properties()
                    .forEach(variable -> replay.execute("SET @" + variable.getKey() + " = "
                            + variable.getValue().asText()));
            // In one text, because the seeds and the insert id count only for the next statement.
            StringJoiner settings = new StringJoiner(", ", "SET ", "; ");
            event.at("/context/systemVariables")
                    .properties()
                    .forEach(variable -> settings.add("@@" + variable.getKey() + " = " + variable.getValue()));
            replay.execute(settings + event.get("statement").asText());
            assertThat(replay.rows("SELECT * FROM t")).hasSize(1).isEqualTo(written);
        }
    }

    @OnEachFlavour
    void aLoadedFileComesWithItsStatement(Database database) throws IOException {
        Path file = Files.writeString(tailrace.folder().resolve("rows.txt"), "1\n2\n".repeat(50_000));
        database.execute("CREATE TABLE t (a INT)");
        tailrace.configure(database, DELIVER).catchUp();

        database.execute("SET binlog_format = STATEMENT", "LOAD DATA INFILE '" + file + "' INTO TABLE t");

        JsonNode event = tailrace.catchUp().events().get(0);
        assertThat(event.get("statement").asText()).startsWith("LOAD DATA");
        assertThat(event.at("/context/loadedFile").binaryValue()).isEqualTo(Files.readAllBytes(file));
    }

    @OnServers(MARIADB)
    void aStatementThatWasRolledBackIsFollowedByItsRollback(Database database) {
        database.execute("CREATE TABLE t (a INT)", "CREATE TABLE plain (a INT) ENGINE = MyISAM");
        tailrace.configure(database, DELIVER).catchUp();

        database.execute(
                "SET binlog_format = STATEMENT",
                "BEGIN",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO plain VALUES (2)",
                "ROLLBACK");

        assertThat(tailrace.catchUp().events().stream()
                        .map(event -> event.get("statement").asText()))
                .containsExactly("INSERT INTO t VALUES (1)", "INSERT INTO plain VALUES (2)", "ROLLBACK");
    }

    @OnEachFlavour
    void rowsCarryTheirSqlOnlyOnRequest(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        try (Tailrace plain = new Tailrace()) {
            plain.configure(database).catchUp();
            tailrace.configure(database, "sinks.out.original-sql = true").catchUp();
            String setting = database.server().kind().isMariaDb()
                    ? "binlog_annotate_row_events"
                    : "binlog_rows_query_log_events";
            String first = "INSERT INTO t VALUES (1), (2) /* " + "é".repeat(300) + " */";

            database.execute(
                    "SET " + setting + " = ON",
                    "BEGIN",
                    first,
                    "DELETE FROM t WHERE a = 1",
                    "SET " + setting + " = OFF",
                    "INSERT INTO t VALUES (3)",
                    "COMMIT");

            assertThat(tailrace.catchUp().rows().stream()
                            .map(row -> row.path("originalSql").textValue()))
                    .containsExactly(first, first, "DELETE FROM t WHERE a = 1", null);
            assertThat(plain.catchUp().rows()).hasSize(4).noneMatch(row -> row.has("originalSql"));
        }
    }

    @OnServers(MARIADB)
    void aNewSinkOnAServerThatLogsStatementsIsRefusedAtOnce(ServerKind kind) {
        try (Server server = Servers.start(kind, "--binlog-format=MIXED");
                Database database = server.newDatabase()) {
            assertThat(Changes.failure(tailrace.configure(database).follow(), 1))
                    .contains("binlog_format is MIXED", "ROW");
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void skippingATransactionKeepsDefinitionsThatTheServerNoLongerHas(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)");
            Changes.purgeAll(server);
            tailrace.configure(database).catchUp();
            database.execute("SET binlog_format = STATEMENT", "INSERT INTO t VALUES (1)", "SET binlog_format = ROW");
            database.execute("INSERT INTO t VALUES (2)", "DROP TABLE t");

            Changes.skipAsAdvised(tailrace, Changes.failure(tailrace.startCatchingUp(), 1));

            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 2");
            assertThat(tailrace.start("checkpoint", "show", "-c", "tailrace.conf")
                            .awaitSuccess()
                            .stdout())
                    .contains("position=")
                    .doesNotContain("skip=");
        }
    }
}
