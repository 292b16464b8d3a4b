package dev.tailrace.it.schema;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** The product is stopped while the tables change, so today's catalogue would give the wrong answer. */
class SchemaChangesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void rowsKeepTheNamesOfTheirTimeHoweverTheStatementsAreSpelled(Database database) {
        database.execute("CREATE TABLE seeded (a INT, b INT UNSIGNED)");
        tailrace.configure(database).catchUp();

        database.execute(
                "INSERT INTO seeded VALUES (-1, 4294967295)",
                "ALTER TABLE seeded MODIFY b INT UNSIGNED FIRST",
                "CREATE TABLE swapped (a INT, b INT); INSERT INTO swapped VALUES (1, 2)",
                "ALTER TABLE swapped CHANGE a b INT, CHANGE b a INT; INSERT INTO swapped VALUES (3, 4)",
                "SET sql_mode = 'ANSI_QUOTES'",
                "CREATE /* note */ TABLE \"a.b\"(\"c d\" INT) /*!50100 COMMENT 'x' */; INSERT INTO \"a.b\" VALUES (5)",
                "SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
                "CREATE TABLE slash (a ENUM('x\\', 'y'), b INT); INSERT INTO slash VALUES (1, 6)",
                "CREATE TABLE slashed SELECT * FROM slash",
                // The driver still sends UTF-8, so the server takes é for two latin1 characters.
                "SET sql_mode = '', session_track_system_variables = ''",
                "SET character_set_client = latin1",
                "CREATE TABLE latin (`é` ENUM('é')); INSERT INTO latin VALUES (1)",
                "CREATE TABLE copied SELECT * FROM latin",
                "SET NAMES utf8mb4",
                // A statement with two readings is trusted only once the catalogue confirms it.
                "DROP TABLE seeded, swapped, `a.b`, slash");

        assertThat(Rows.of(tailrace.catchUp()))
                .containsExactly(
                        "seeded {a:-1,b:4294967295}",
                        "swapped {a:1,b:2}",
                        "swapped {b:3,a:4}",
                        "a.b {c d:5}",
                        "slash {a:x\\\\,b:6}",
                        "slashed {a:x\\\\,b:6}",
                        "latin {Ã©:Ã©}",
                        "copied {Ã©:Ã©}");
    }

    @OnEachFlavour
    void onlineSchemaChangesWorkWhenTheFilterAdmitsOnlyTheFinalName(Database database) {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY, a INT)");
        tailrace.configure(database, "sinks.out.include = [\"" + database.name() + ".t\"]")
                .catchUp();

        changeLikeGhOst(database);
        database.execute("INSERT INTO t VALUES (3, 2, 4)");
        changeLikePercona(database);
        database.execute("INSERT INTO t VALUES (6, 5); DROP TABLE t");

        Run run = tailrace.catchUp();
        assertThat(Rows.of(run))
                .containsExactly("t {id:1,a:1}", "t {b:3,id:2,a:4}", "t {b:7,id:7,a:7}", "t {b:6,id:5}");
        assertThat(Rows.statementsOf(run)).containsSubsequence("DDL t [b, id, a]", "DDL t [b, id]", "DDL t []");
    }

    private static void changeLikeGhOst(Database database) {
        database.execute(
                "drop /* gh-ost */ table if exists `_t_ghc`",
                "create /* gh-ost */ table `_t_ghc` (id bigint unsigned auto_increment, last_update timestamp not null"
                        + " DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP, hint varchar(64) charset ascii not null,"
                        + " primary key(id), unique key hint_uidx(hint)) auto_increment=256",
                "create /* gh-ost */ table `_t_gho` like `t`",
                "alter /* gh-ost */ table `_t_gho` ADD b INT FIRST",
                "insert /* gh-ost */ into `_t_ghc` (hint) values ('heartbeat')",
                "INSERT INTO t VALUES (1, 1)",
                "insert /* gh-ost */ ignore into `_t_gho` (id, a) (select id, a from t lock in share mode)",
                "create /* gh-ost */ table `_t_del` (id int auto_increment primary key) comment='ghost-cut-over-sentry'",
                "drop /* gh-ost */ table if exists `_t_del`",
                "rename /* gh-ost */ table `t` to `_t_del`, `_t_gho` to `t`",
                "drop /* gh-ost */ table if exists `_t_ghc`, `_t_del`");
    }

    private static void changeLikePercona(Database database) {
        String create = database.rows("SHOW CREATE TABLE t").get(0).get("Create Table");
        database.execute(
                create.replace("`t`", "`" + database.name() + "`.`_t_new`"),
                "ALTER TABLE `_t_new` DROP a",
                "CREATE TRIGGER `pt_osc_t_ins` AFTER INSERT ON `t` FOR EACH ROW REPLACE INTO `_t_new` (b, id) VALUES (NEW.b, NEW.id)",
                "INSERT INTO t VALUES (7, 7, 7)",
                "INSERT LOW_PRIORITY IGNORE INTO `_t_new` (b, id) SELECT b, id FROM t LOCK IN SHARE MODE",
                "ANALYZE TABLE `_t_new` /* pt-online-schema-change */",
                "RENAME TABLE `t` TO `_t_old`, `_t_new` TO `t`",
                "DROP TABLE IF EXISTS `_t_old`",
                "DROP TRIGGER IF EXISTS `pt_osc_t_ins`");
    }

    @OnEachFlavour
    void removalsWithoutRowsGiveEventsAndAccountStatementsNone(Database database) {
        database.execute(
                "CREATE TABLE p (a INT) PARTITION BY LIST (a) (PARTITION x VALUES IN (1), PARTITION y VALUES IN (2), PARTITION z VALUES IN (3))",
                "CREATE TABLE q (a INT)");
        tailrace.configure(database).catchUp();

        database.execute(
                "TRUNCATE q",
                "ALTER TABLE p EXCHANGE PARTITION x WITH TABLE q",
                "ALTER TABLE p TRUNCATE PARTITION x, y",
                "ALTER TABLE p DROP PARTITION x, y",
                "CREATE USER " + database.name() + " IDENTIFIED BY 'secret'",
                "GRANT SELECT ON q TO " + database.name(),
                "DROP USER " + database.name(),
                "ANALYZE TABLE q; FLUSH PRIVILEGES");

        assertThat(Rows.statementsOf(tailrace.catchUp()))
                .containsExactly("TRUNCATE q [a]", "DDL p [a]", "DDL q [a]", "DDL p [a]", "DDL p [a]");
    }

    @OnEachFlavour
    void aStatementOnAFilteredTablePassesUnlessATriggerMayCarryItFurther(Database database) {
        database.execute(
                "CREATE TABLE t (a INT); CREATE TABLE checksums (db TEXT, tbl TEXT, chunk INT, this_crc CHAR(8), this_cnt INT)");
        tailrace.configure(database, "sinks.out.include = [\"" + database.name() + ".t\"]")
                .catchUp();
        String checksum =
                "REPLACE INTO checksums (this_crc) SELECT COALESCE(LOWER(CONV(BIT_XOR(CAST(CRC32(a) AS UNSIGNED)), 10, 16)), 0) FROM t";

        database.execute("SET binlog_format = STATEMENT", checksum);
        assertThat(tailrace.catchUp().events()).isEmpty();

        database.execute(
                "CREATE TRIGGER copy AFTER INSERT ON checksums FOR EACH ROW INSERT INTO t VALUES (1)",
                "INSERT INTO checksums (this_crc) VALUES ('x')");
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("logged as a statement");
    }

    @OnEachFlavour
    void whatAProcedureDoesToRealTablesAfterUsingATemporaryOneIsFollowed(Database database) {
        database.execute("CREATE TABLE t (a INT)", """
                CREATE PROCEDURE reload() BEGIN
                  CREATE TEMPORARY TABLE staged (a INT); INSERT INTO staged VALUES (1);
                  TRUNCATE t;
                  CREATE TABLE next LIKE t; ALTER TABLE next ADD b INT FIRST;
                  INSERT INTO next SELECT 2, a FROM staged;
                  DROP TABLE next; TRUNCATE staged; DROP TEMPORARY TABLE staged;
                END""");
        tailrace.configure(database).catchUp();

        database.execute("CALL reload()", "DROP TABLE t");

        Run run = tailrace.catchUp();
        assertThat(Rows.of(run)).containsExactly("next {b:2,a:1}");
        assertThat(Rows.statementsOf(run))
                .containsExactly("TRUNCATE t [a]", "DDL next [a]", "DDL next [b, a]", "DDL next []", "DDL t []");
    }

    @OnServers(MARIADB)
    void aTemporaryTableNeverChangesTheRealOneThatItHides(Database database) {
        database.execute("CREATE TABLE t (a INT, b INT)");
        tailrace.configure(database).catchUp();

        database.execute(
                "SET binlog_format = MIXED",
                "CREATE TEMPORARY TABLE t (a INT, b INT); ALTER TABLE t MODIFY b INT FIRST; TRUNCATE t",
                "CREATE TEMPORARY TABLE u (a INT); ALTER TABLE u ADD b INT; TRUNCATE u",
                "DROP TEMPORARY TABLE t, u",
                "SET binlog_format = ROW; INSERT INTO t VALUES (1, 2)");

        Run run = tailrace.catchUp();
        assertThat(Rows.of(run)).containsExactly("t {a:1,b:2}");
        assertThat(Rows.statementsOf(run)).isEmpty();
    }

    @OnServers(MARIADB)
    void namesInAnyCaseAndTableIdsReusedAfterARestartMeanTheRightTables(ServerKind kind) {
        try (Server server = Servers.start(kind, "--lower-case-table-names=1", "--mysql56-temporal-format=0")) {
            server.execute(
                    "CREATE DATABASE Shop; USE Shop",
                    "CREATE TABLE Old (at DATETIME(3), a INT)",
                    "CREATE TABLE Cache (a INT) ENGINE=MEMORY");
            tailrace.configure(server, "sinks.out.type = stdout").catchUp();
            server.execute(
                    "USE SHOP; ALTER TABLE OLD CHANGE a b INT",
                    "INSERT INTO old VALUES ('2020-01-02 03:04:05.678', 1)",
                    "INSERT INTO cache VALUES (2)");
            server.restart();
            server.execute(
                    "USE shop; CREATE SEQUENCE Ids NOCACHE MAXVALUE 9; DO NEXTVAL(ids)",
                    "INSERT INTO CACHE VALUES (3)",
                    "DROP TABLE oLd, IDS");

            Run run = tailrace.catchUp();
            List<String> expected = List.of(
                    "old {at:2020-01-02 03:04:05.678,b:1}",
                    "cache {a:2}",
                    "ids {next_not_cached_value:2,minimum_value:1,maximum_value:9,start_value:1,increment:1,cache_size:0,cycle_option:0,cycle_count:0}",
                    "cache {a:3}");
            assertThat(Rows.of(run)).isEqualTo(expected);
            assertThat(Rows.statementsOf(run)).contains("DDL old [at, b]", "TRUNCATE cache [a]");

            List<String> arguments = new ArrayList<>(List.of("read"));
            server.binlogFiles().forEach(file -> arguments.add(file.toString()));
            assertThat(Rows.of(tailrace.start(arguments.toArray(String[]::new)).awaitSuccess()))
                    .isEqualTo(expected);
        }
    }
}
