package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_5_7;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_0;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static dev.tailrace.it.server.ServerKind.MYSQL_9;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.net.TcpProxy;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class TransactionShapesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void changesAreNumberedByTableAndTheLastOneIsMarked(Database database) {
        database.execute("CREATE TABLE t (a INT PRIMARY KEY)", "CREATE TABLE u (a INT)", "CREATE TABLE hidden (a INT)");
        tailrace.configure(database, "sinks.out.exclude = [\"*.hidden\"]").catchUp();
        FilePosition start = Changes.endOfLog(database.server());

        database.execute(
                "BEGIN; INSERT INTO t VALUES (1), (2); INSERT INTO u VALUES (3); UPDATE t SET a = 4 WHERE a = 2;"
                        + "INSERT INTO hidden VALUES (5); COMMIT");

        List<JsonNode> rows = tailrace.catchUp().rows();
        assertThat(rows.stream().map(row -> Changes.brief(row) + " #" + row.get("index") + " " + row.get("last")))
                .containsExactly(
                        "INSERT t 1 #0 false", "INSERT t 2 #1 false", "INSERT u 3 #0 false", "UPDATE t 4 #2 true");
        assertThat(rows).allSatisfy(row -> {
            assertThat(row.at("/position/file").asText()).isEqualTo(start.file());
            assertThat(row.at("/position/offset").asLong()).isEqualTo(start.offset());
            assertThat(row.get("gtid")).isEqualTo(rows.get(0).get("gtid"));
        });
        Gtid gtid = Gtid.parse(rows.get(0).get("gtid").asText());
        assertThat(GtidPosition.parse(database.server().executedGtids()).contains(gtid))
                .isTrue();
    }

    /** MySQL 5.7 allows this only without GTIDs, and 8.4 cuts the undone rows out of its log by itself. */
    @OnServers({MARIADB, MYSQL_5_7})
    void rowsUndoneByARollbackAreLeftOutAlthoughTheyAreLogged(ServerKind kind) {
        try (Server server = Servers.start(kind, "--loose-gtid-mode=OFF", "--loose-enforce-gtid-consistency=OFF");
                Database database = server.newDatabase()) {
            checkRollbacks(database);
        }
    }

    /** Under MIXED, a temporary table makes a server log what is undone, and UUID() makes it log that as rows. */
    private void checkRollbacks(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        tailrace.configure(database).catchUp();
        FilePosition start = Changes.endOfLog(database.server());

        database.execute("""
                SET binlog_format = MIXED;
                BEGIN; write 1; SAVEPOINT `é s`; write 2; SAVEPOINT inner_one; write 3;
                CREATE TEMPORARY TABLE x (a INT); ROLLBACK TO `E S`; write 4;
                SAVEPOINT again; write 5; SAVEPOINT again; write 6;
                SET sql_mode = 'ANSI_QUOTES'; ROLLBACK TO again; COMMIT;
                BEGIN; write 7; DROP TEMPORARY TABLE x; ROLLBACK
                """.replaceAll("write (\\d)", "INSERT INTO t VALUES ($1 + 0 * LENGTH(UUID()))"));

        assertThat(database.rows("SHOW BINLOG EVENTS IN '" + start.file() + "' FROM " + start.offset()))
                .extracting(event -> event.get("Info"))
                .anyMatch(statement -> statement.startsWith("ROLLBACK TO"));
        assertThat(Changes.rows(tailrace.catchUp()))
                .hasSize(3)
                .isEqualTo(Changes.inserts("t", database.column("SELECT a FROM t")));
    }

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void nonTransactionalWritesArriveEvenFromATransactionThatRolledBack(Database database) {
        database.execute("CREATE TABLE plain (a INT) ENGINE = MyISAM");
        tailrace.configure(database).catchUp();

        database.execute(
                "INSERT INTO plain VALUES (1)", "BEGIN; INSERT INTO plain VALUES (2); ROLLBACK", "BEGIN; COMMIT");

        assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT plain 1", "INSERT plain 2");
    }

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void aNewSinkIsWarnedOfCascadesExactlyWhereTheServerLeavesThemOutOfItsLog(Database database) {
        database.execute(
                "CREATE TABLE parent (a INT PRIMARY KEY)",
                "CREATE TABLE child (a INT, FOREIGN KEY (a) REFERENCES parent (a) ON DELETE CASCADE)",
                "CREATE TABLE restricted (a INT, FOREIGN KEY (a) REFERENCES parent (a))",
                "INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1)");
        String warnings = tailrace.configure(database).catchUp().stderr();
        database.execute("DELETE FROM parent");

        boolean logged = Changes.rows(tailrace.catchUp()).contains("DELETE child 1");

        assertThat(warnings.contains("SET NULL does to " + database.name() + ".child, so"))
                .as(warnings)
                .isEqualTo(!logged);
    }

    @OnServers({MARIADB, MYSQL_8_0, MYSQL_8_4, MYSQL_9})
    void createSelectGivesTheTableAndThenItsRows(Database database) {
        tailrace.configure(database).catchUp();

        database.execute("CREATE TABLE u AS SELECT 1 AS a UNION SELECT 2", "TRUNCATE u");

        assertThat(tailrace.catchUp().events().stream().map(Changes::brief))
                .containsExactly("DDL u", "INSERT u 1", "INSERT u 2", "TRUNCATE u");
    }

    @OnServers({MARIADB, MYSQL_8_0, MYSQL_8_4, MYSQL_9})
    void compressedTransactionsAndEventsArriveWhole(Database database) {
        tailrace.configure(database).catchUp();
        boolean mariaDb = database.server().kind().isMariaDb();
        String setting = mariaDb ? "GLOBAL log_bin_compress" : "binlog_transaction_compression";
        FilePosition start = Changes.endOfLog(database.server());

        database.execute("SET " + setting + " = ON");
        try {
            database.execute(
                    "CREATE TABLE t (a INT, b MEDIUMTEXT) COMMENT '" + "c".repeat(900) + "'",
                    "INSERT INTO t VALUES (1, REPEAT('z', 9000)), (2, REPEAT('y', 300000))",
                    "UPDATE t SET a = 3 WHERE a = 2",
                    "DELETE FROM t WHERE a = 1");
        } finally {
            database.execute("SET " + setting + " = OFF");
        }

        assertThat(Changes.endOfLog(database.server()).offset() - start.offset())
                .isLessThan(9000);
        Run run = tailrace.catchUp();
        assertThat(run.events().stream().map(Changes::brief))
                .containsExactly("DDL t", "INSERT t 1", "INSERT t 2", "UPDATE t 3", "DELETE t 1");
        assertThat(run.rows().get(2).at("/after/b").asText()).isEqualTo("y".repeat(300_000));
    }

    @OnServers({MYSQL_8_4, MYSQL_9})
    void taggedGtidsAndGapsAreKeptAcrossRestarts(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)");
            tailrace.configure(database).catchUp();
            String other = "aaaaaaaa-0000-0000-0000-000000000001";

            database.execute(
                    "SET gtid_next = 'AUTOMATIC:blue'; INSERT INTO t VALUES (1)",
                    "SET gtid_next = '" + other + ":9'; BEGIN; COMMIT");
            assertThat(tailrace.catchUp().rows().get(0).get("gtid").asText())
                    .isEqualTo(database.value("SELECT @@server_uuid") + ":blue:1");
            database.execute(
                    "SET gtid_next = '" + other + ":3'; INSERT INTO t VALUES (2)",
                    "SET gtid_next = '" + other + ":a_tag:9000000000000000000'; INSERT INTO t VALUES (3)",
                    "SET gtid_next = AUTOMATIC");

            assertThat(tailrace.catchUp().rows().stream()
                            .map(row -> row.get("gtid").asText()))
                    .containsExactly(other + ":3", other + ":a_tag:9000000000000000000");
            assertThat(tailrace.catchUp().events()).isEmpty();
        }
    }

    @OnServers(MARIADB)
    void aSequenceThatGoesBackwardsRepeatsNothing(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute("CREATE TABLE t (a INT)");
            tailrace.configure(database).catchUp();

            database.execute(
                    "SET gtid_domain_id = 7, gtid_seq_no = 50; INSERT INTO t VALUES (1)",
                    "SET gtid_seq_no = 20; INSERT INTO t VALUES (2)");
            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 1", "INSERT t 2");
            database.execute("SET gtid_domain_id = 0; INSERT INTO t VALUES (3)");

            assertThat(Changes.rows(tailrace.catchUp())).containsExactly("INSERT t 3");
            assertThat(tailrace.catchUp().events()).isEmpty();
        }
    }

    @OnEachFlavour
    void aLinkCutAnywhereInATransactionLosesAndRepeatsNothing(Database database) {
        database.execute("CREATE TABLE t (a INT AUTO_INCREMENT PRIMARY KEY)");
        try (TcpProxy proxy = new TcpProxy(database.server().port())) {
            tailrace.configure(
                            database,
                            "source { port = " + proxy.port()
                                    + ", tls.mode = disabled, fetch-server-public-key = true, reconnect.max-delay = 10 ms }")
                    .catchUp();
            Run run = tailrace.follow();
            database.execute("INSERT INTO t VALUES ()");
            int rows = run.awaitRows(1).size();

            // No event is shorter than the step, so each event of the transaction is cut at least once.
            for (int bytes = 0; bytes < 260; bytes += 23) {
                int links = proxy.accepted();
                proxy.cutAfter(bytes);
                database.execute("BEGIN; INSERT INTO t VALUES (); INSERT INTO t VALUES (); COMMIT");
                rows += 2;
                run.await("a new link", () -> proxy.accepted() > links).awaitRows(rows);
            }

            assertThat(Changes.rows(run))
                    .isEqualTo(Changes.inserts("t", database.column("SELECT a FROM t ORDER BY a")));
        }
    }
}
