package dev.tailrace.it.schema;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_10_5;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** Where a table is dropped before the sink looks, the catalogue cannot help: our reading is right, or the sink stops. */
class OddStatementsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void namesThatOnlyJavaWouldConfuseStayApart(Database database) {
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TABLE t (`sıra` INT, sira INT); ALTER TABLE t ADD total INT AFTER sira",
                "INSERT INTO t VALUES (1, 2, 3)",
                // Its temporary table makes the server log what is undone, and UUID() makes it log that as rows.
                database.server().kind().isMariaDb() ? """
                SET binlog_format = MIXED; BEGIN; INSERT INTO t VALUES (4, 4, LENGTH(UUID()));
                SAVEPOINT `か`; INSERT INTO t VALUES (5, 5, LENGTH(UUID())); SAVEPOINT `が`;
                CREATE TEMPORARY TABLE x (a INT); ROLLBACK TO `か`; COMMIT""" : "INSERT INTO t VALUES (4, 4, 36)",
                "DROP TABLE t");

        assertThat(Rows.of(tailrace.catchUp()))
                .containsExactly("t {sıra:1,sira:2,total:3}", "t {sıra:4,sira:4,total:36}");
    }

    @OnServers(MARIADB)
    void aColumnMayHaveADotOrItsTableInFront(Database database) {
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TABLE `key` (.a INT, key.b INT, old INT, older INT)",
                "ALTER TABLE .key DROP .old, DROP key.older, ADD .c INT FIRST, CHANGE .a key.d INT AFTER b",
                "INSERT INTO `key` VALUES (1, 2, 3); DROP TABLE `key`");

        assertThat(Rows.of(tailrace.catchUp())).containsExactly("key {c:1,b:2,d:3}");
    }

    @OnServers({MARIADB, MARIADB_11_8})
    void utf8MayMeanUtf8mb4(Database database) {
        tailrace.configure(database).catchUp();

        database.execute(
                "SET old_mode = ''",
                "CREATE TABLE t (a VARCHAR(5), b CHAR(2), c TEXT, d TEXT(70), e ENUM('é')) CHARSET utf8",
                "INSERT INTO t VALUES ('😀', '😀', '😀', '😀', 1); DROP TABLE t",
                "CREATE TABLE kept (e ENUM('😀')) CHARSET utf8; INSERT INTO kept VALUES (1)");

        assertThat(Rows.of(tailrace.catchUp())).containsExactly("t {a:😀,b:😀,c:😀,d:😀,e:é}", "kept {e:😀}");
    }

    @OnEachFlavour
    void labelsFollowTheCharacterSetsOfTheSession(Database database) {
        tailrace.configure(database).catchUp();

        database.execute(
                "SET session_track_system_variables = ''",
                "SET NAMES binary",
                "CREATE TABLE dumped (e ENUM('é', '😀')) CHARSET utf8mb4; INSERT INTO dumped VALUES (1), (2)",
                "DROP TABLE dumped",
                "CREATE TABLE bytes (e ENUM('é')) CHARSET latin1; INSERT INTO bytes VALUES (1)",
                "SET NAMES utf8mb4, character_set_connection = latin1",
                "CREATE TABLE narrow (e ENUM('éж')) CHARSET utf8mb3; INSERT INTO narrow VALUES (1)");
        assertThat(Rows.of(tailrace.catchUp()))
                .containsExactly("dumped {e:é}", "dumped {e:😀}", "bytes {e:Ã©}", "narrow {e:é?}");

        database.execute(
                "SET character_set_connection = binary",
                "CREATE TABLE gone (e ENUM('é')) CHARSET latin1; INSERT INTO gone VALUES (1); DROP TABLE gone");
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("a label does not fit");
    }

    @OnEachFlavour
    void aTableLikeATemporaryOneNeedNotHaveItsDatabasesCharacterSet(Database database) {
        database.execute("ALTER DATABASE " + database.name() + " CHARSET latin1");
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TEMPORARY TABLE model (a TEXT) CHARSET utf8mb4",
                "CREATE TABLE kept LIKE model; INSERT INTO kept VALUES ('Zoë')");
        boolean selects = database.server().kind().isMariaDb();
        if (selects) {
            database.execute(
                    "CREATE TABLE filled (b TEXT) ENGINE=InnoDB SELECT 'Zoë' b FROM kept LEFT JOIN model ON 1",
                    "DROP TABLE filled");
        }
        assertThat(Rows.of(tailrace.catchUp()))
                .isEqualTo(selects ? List.of("kept {a:Zoë}", "filled {b:Zoë}") : List.of("kept {a:Zoë}"));

        database.execute("CREATE TABLE gone LIKE model; INSERT INTO gone VALUES ('Zoë'); DROP TABLE gone");
        if (database.server().kind().isAtLeast(ServerKind.MYSQL_8_0)) {
            assertThat(Rows.of(tailrace.catchUp())).containsExactly("gone {a:Zoë}"); // It logs the character set.
        } else {
            assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("gone", "character set");
        }
    }

    @OnServers({MARIADB_10_5, MARIADB, MARIADB_11_8})
    void temporaryTablesAreToldFromRealOnesOfTheirNames(Database database) {
        database.execute("CREATE TABLE ledger (debit INT, credit INT); CREATE TABLE staging (x INT, y INT)", """
                CREATE PROCEDURE empty() BEGIN
                  CREATE TEMPORARY TABLE scratch (a INT); INSERT INTO scratch VALUES (1); TRUNCATE ledger;
                END""");
        tailrace.configure(database).catchUp();

        try (Sql rows = database.connect();
                Sql mixed = database.connect()) {
            rows.execute(
                    "CREATE TEMPORARY TABLE staging (x INT); RENAME TABLE staging TO ledger; RENAME TABLE ledger TO staging");
            rows.execute("CREATE TEMPORARY TABLE a (x INT); RENAME TABLE a TO b");
            mixed.execute(
                    "SET binlog_format = MIXED; CREATE TEMPORARY TABLE c (x INT); RENAME TABLE c TO ledger; TRUNCATE ledger");
            database.execute(
                    "CALL empty()",
                    "INSERT INTO ledger VALUES (1, 2); INSERT INTO staging VALUES (3, 4)",
                    "DROP TABLE ledger, staging");
        }

        Run run = tailrace.catchUp();
        assertThat(Rows.of(run)).containsExactly("ledger {debit:1,credit:2}", "staging {x:3,y:4}");
        assertThat(Rows.statementsOf(run))
                .containsExactly("TRUNCATE ledger [debit, credit]", "DDL ledger []", "DDL staging []");
    }

    @OnServers({MARIADB, MARIADB_11_8})
    void aTruncateThatMayBeOfEitherTableStopsTheSink(Database database) {
        database.execute("CREATE TABLE t (a INT)");
        tailrace.configure(database).catchUp();
        database.execute("SET binlog_format = MIXED; CREATE TEMPORARY TABLE t (a INT)");
        tailrace.catchUp();

        database.execute("TRUNCATE t");

        assertThat(Rows.failureOf(tailrace.startCatchingUp()))
                .contains("may have emptied a temporary table", "checkpoint skip");
    }

    @OnServers(MARIADB)
    void aStatementThatReadsAViewMayHaveWrittenAnyTable(Database database) {
        database.execute(
                "CREATE TABLE t (a INT); CREATE TABLE log (a INT, db INT, tbl INT, chunk INT, this_crc INT, this_cnt INT)",
                "CREATE FUNCTION f() RETURNS INT DETERMINISTIC BEGIN INSERT INTO t VALUES (1); RETURN 1; END",
                "CREATE VIEW v AS SELECT f() a");
        tailrace.configure(database, "sinks.out.include = [\"" + database.name() + ".t\"]")
                .catchUp();

        database.execute(
                "SET binlog_format = STATEMENT",
                "INSERT INTO log (a) SELECT COUNT(*) FROM t, information_schema.ENGINES");
        assertThat(tailrace.catchUp().events()).isEmpty();

        database.execute("INSERT INTO log (a) SELECT v.a FROM (SELECT 1) one, v");
        assertThat(Rows.failureOf(tailrace.startCatchingUp()))
                .contains("logged as a statement", ".v, which may be a view");
    }

    @OnServers(MARIADB)
    void aWriteToATableVersionedByTransactionNamesThatCause(Database database) {
        tailrace.configure(database).catchUp();

        database.execute("""
                CREATE TABLE t (a INT, s BIGINT UNSIGNED AS ROW START, e BIGINT UNSIGNED AS ROW END,
                  PERIOD FOR SYSTEM_TIME (s, e)) WITH SYSTEM VERSIONING""", "INSERT INTO t (a) VALUES (1)");

        assertThat(Rows.failureOf(tailrace.startCatchingUp()))
                .contains("system-versioned by transaction id")
                .doesNotContain("Set binlog_format");
    }
}
