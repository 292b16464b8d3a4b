package dev.tailrace.it.schema;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnEachVersion;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Replication;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;

/** DDL under {@code sql_log_bin=0}, as in a rolling schema change. Each row is right, or the sink stops before it. */
class UnloggedDdlIT {
    private static final String CREATE =
            "CREATE TABLE %s (id INT PRIMARY KEY, debit INT, credit INT, state ENUM('open', 'void'), note TEXT CHARSET latin1)";
    private static final Map<String, String> CHANGES = new TreeMap<>(Map.of(
            "moved", "MODIFY credit INT AFTER id",
            "signed", "MODIFY debit INT UNSIGNED",
            "labelled", "MODIFY state ENUM('open', 'paid', 'void')",
            "longer", "MODIFY state ENUM('open', 'void', 'paid')",
            "renamed", "CHANGE debit euros INT",
            "recoded", "MODIFY note TEXT CHARSET utf8mb4",
            "added", "ADD extra INT FIRST"));

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    private final List<String> expected = new ArrayList<>();

    @OnEachVersion
    @InLongRound(ServerKind.MYSQL_8_0)
    void rowsAfterTheChangeEqualTheServersAndFollowADdlEvent(Database database) {
        CHANGES.keySet().forEach(table -> database.execute(CREATE.formatted(table)));
        tailrace.configure(database).catchUp();
        CHANGES.forEach((table, change) -> {
            unlogged(database, "ALTER TABLE " + table + " " + change);
            insert(database, table, 1);
        });

        Run run = tailrace.catchUp();

        assertThat(Rows.of(run)).isEqualTo(expected);
        List<JsonNode> events = run.events();
        for (int i = 0; i < events.size(); i += 2) {
            String table = events.get(i + 1).get("table").asText();
            assertThat(Definitions.shapeIn(events.get(i)))
                    .isEqualTo(CatalogueTable.read(database, database.name(), table)
                            .definition());
            assertThat(List.of(
                            events.get(i).get("index").asInt(),
                            events.get(i + 1).get("index").asInt()))
                    .containsExactly(-1, 0);
            assertThat(run.stderr()).contains("event=definition_adopted table=" + database.name() + "." + table);
        }
        insert(database, "moved", 2);
        assertThat(tailrace.catchUp().events()).hasSize(1);
    }

    @OnEachFlavour
    void aRunningSinkNoticesEachChangeAndTakesAFlushForNone(Database database) {
        CHANGES.keySet().forEach(table -> database.execute(CREATE.formatted(table)));
        tailrace.configure(database).catchUp();
        Run run = tailrace.follow();

        CHANGES.forEach((table, change) -> {
            insert(database, table, 1);
            database.execute("FLUSH LOCAL TABLES " + table);
            insert(database, table, 2);
            run.awaitRows(expected.size());
            unlogged(database, "ALTER TABLE " + table + " " + change);
            insert(database, table, 3);
        });

        run.awaitRows(expected.size());
        assertThat(Rows.of(run)).isEqualTo(expected);
        assertThat(Rows.statementsOf(run)).hasSize(CHANGES.size());
    }

    /** The rows before the change have the id that the sink had seen, and the clock places those after it. */
    @OnEachFlavour
    void aSinkThatIsBehindReadsEachRowUnderTheDefinitionOfItsTime(Database database) {
        CHANGES.keySet().forEach(table -> database.execute(CREATE.formatted(table)));
        CHANGES.keySet().forEach(table -> insert(database, table, 1));
        tailrace.configure(database).catchUp();
        expected.clear();
        CHANGES.forEach((table, change) -> {
            insert(database, table, 2);
            unlogged(database, "ALTER TABLE " + table + " " + change);
        });
        awaitNextSecond(database);
        // MySQL 8's clock misses a table that is swapped in, so there it speaks only for the latest id.
        boolean flushes = !database.server().kind().isAtLeast(ServerKind.MYSQL_8_0);
        for (String table : CHANGES.keySet()) {
            insert(database, table, 3);
            database.execute(
                    flushes ? "FLUSH LOCAL TABLES " + table : "DO 0", "UPDATE " + table + " SET id = 4 WHERE id = 3");
            expect(database, table, 4);
        }

        assertThat(Rows.of(tailrace.catchUp())).isEqualTo(expected);
    }

    /** The id is new and the change follows the row, so today's definition is the wrong one. */
    @OnEachFlavour
    void aRowBeforeTheChangeIsNeverReadUnderTodaysDefinition(Database database) throws IOException {
        database.execute(CREATE.formatted("moved"), CREATE.formatted("renamed"));
        tailrace.configure(database).catchUp();
        insert(database, "moved", 1);
        unlogged(database, "ALTER TABLE moved " + CHANGES.get("moved"));
        assertThat(Rows.of(tailrace.catchUp())).isEqualTo(expected);

        expected.clear();
        insert(database, "renamed", 1);
        database.execute("FLUSH LOCAL TABLES renamed");
        insert(database, "renamed", 2);
        awaitNextSecond(database);
        unlogged(database, "ALTER TABLE renamed " + CHANGES.get("renamed"));

        String failure = Rows.failureOf(tailrace.startCatchingUp());
        assertThat(failure).contains(database.name() + ".renamed", "sql_log_bin=0", "-- tailrace: holds through ");
        Matcher last =
                Pattern.compile("last rows before then are at (\\S+:\\d+)").matcher(failure);
        assertThat(last.find()).as(failure).isTrue();
        Path file = tailrace.folder().resolve("old.sql");
        Files.writeString(file, CREATE.formatted(database.name() + ".renamed") + ";\r\n");
        tailrace.configure(database, "sinks.out.schema = old.sql");
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("holds through");

        Files.writeString(file, "-- tailrace: holds through " + last.group(1) + "\r\n", StandardOpenOption.APPEND);
        insert(database, "renamed", 3);
        assertThat(Rows.of(tailrace.catchUp())).isEqualTo(expected);
    }

    @OnServers(MARIADB)
    void aChangeIsNoticedThroughTheLoggedDdlThatFollowsIt(Database database) {
        List<String> later = List.of(
                "ALTER TABLE t ADD extra INT",
                "ALTER TABLE t MODIFY euros BIGINT",
                "CREATE TABLE ghost LIKE t; RENAME TABLE t TO old, ghost TO t; DROP TABLE old");
        for (String statements : later) {
            database.execute("DROP TABLE IF EXISTS t", CREATE.formatted("t"));
            tailrace.configure(database, "state-dir = state" + later.indexOf(statements))
                    .catchUp();
            unlogged(database, "ALTER TABLE t " + CHANGES.get("renamed"));
            insert(database, "t", 1);
            database.execute(statements);

            assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("holds through");
        }
    }

    @OnServers(MARIADB)
    void anIdThatARestartUsesAgainIsNotTakenForTheOldTable(ServerKind kind) {
        try (Server server = Servers.start(kind)) {
            server.execute("CREATE DATABASE d", CREATE.formatted("d.t"));
            server.restart();
            server.execute("INSERT INTO d.t VALUES (1, 100, 0, 1, '')");
            tailrace.configure(server, "sinks.out.type = stdout").catchUp();
            server.execute(
                    "INSERT INTO d.t VALUES (2, 100, 0, 1, '')",
                    "SET sql_log_bin = 0",
                    "ALTER TABLE d.t " + CHANGES.get("moved"));
            server.restart();
            server.execute("INSERT INTO d.t VALUES (3, 0, 100, 1, '')");

            assertThat(tailrace.catchUp().rows())
                    .extracting(row -> row.at("/after/debit").asInt())
                    .containsExactly(100, 100);
        }
    }

    /** The replica's table has had its id since before the sink came, and yet was never what the sink knows. */
    @OnServers(MARIADB)
    void aRollingChangeIsNoticedWhenTheSinkMovesToTheServerThatHasIt(ServerKind kind) {
        try (Server primary = Servers.start(kind);
                Server replica = Servers.startReplicaOf(primary);
                Database database = primary.newDatabase()) {
            String table = database.name() + ".t";
            database.execute(CREATE.formatted("t"));
            Replication.awaitCaughtUp(replica, primary);
            replica.execute("SET sql_log_bin = 0", "ALTER TABLE " + table + " " + CHANGES.get("renamed"));
            database.execute("INSERT INTO t VALUES (1, 100, 0, 1, '')");
            tailrace.configure(database).catchUp();
            database.execute("INSERT INTO t VALUES (2, 100, 0, 1, '')");
            Replication.awaitCaughtUp(replica, primary);
            replica.execute("FLUSH LOCAL TABLES");
            Replication.detach(replica);
            awaitNextSecond(database);
            replica.execute("INSERT INTO " + table + " VALUES (3, 100, 0, 1, '')");

            tailrace.configure(database, "source.port = " + replica.port());

            assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("holds through");
        }
    }

    @OnEachFlavour
    void rowsFromBeforeAnUnloggedSwapAreNotReadUnderTheNewTablesDefinition(Database database) {
        database.execute(CREATE.formatted("t"));
        tailrace.configure(database).catchUp();
        unlogged(database, "CREATE TABLE next LIKE t; ALTER TABLE next " + CHANGES.get("moved"));
        awaitNextSecond(database);
        insert(database, "t", 1);
        unlogged(
                database,
                "INSERT INTO next SELECT id, credit, debit, state, note FROM t; RENAME TABLE t TO old, next TO t");

        assertThat(Rows.of(tailrace.catchUp())).isEqualTo(expected);
    }

    @OnServers(MARIADB)
    void aLoggedSwapOfTablesThatWereMadeOrDroppedUnloggedIsNotTakenForATemporaryOne(Database database) {
        database.execute("CREATE TABLE t (a INT); CREATE TABLE old (a INT); CREATE TABLE next (b INT)");
        tailrace.configure(database).catchUp();
        unlogged(database, "DROP TABLE old");
        database.execute("RENAME TABLE t TO old, next TO t");
        assertThat(Rows.statementsOf(tailrace.catchUp())).contains("DDL t [b]");

        unlogged(database, "CREATE TABLE next (c INT)");
        database.execute("DROP TABLE old; RENAME TABLE t TO old, next TO t");
        assertThat(Rows.statementsOf(tailrace.catchUp())).contains("DDL t [c]");
    }

    @OnServers(MARIADB)
    void aTableThatWasFilteredWhileItChangedIsNotTakenForChecked(Database database) {
        database.execute(CREATE.formatted("t").concat(" ENGINE=MyISAM"), "CREATE TABLE other (a INT)");
        tailrace.configure(database, "sinks.out.exclude = [\"*.t\"]").catchUp();
        unlogged(database, "ALTER TABLE t " + CHANGES.get("moved"));
        insert(database, "t", 1);
        tailrace.catchUp();
        expected.clear();
        insert(database, "t", 2);

        assertThat(Rows.of(tailrace.configure(database).catchUp())).isEqualTo(expected);
    }

    @OnServers(MARIADB)
    void aTableThatTheServerWillNotDescribeIsNotTakenOnTrust(Database database) {
        String user = "narrow_" + database.name();
        database.execute(
                "CREATE TABLE seen (a INT)",
                "CREATE USER " + user + " IDENTIFIED BY '" + Server.PASSWORD + "'",
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + user,
                "GRANT SELECT ON seen TO " + user);
        tailrace.configure(database, "source.user = " + user).catchUp();
        database.execute(CREATE.formatted("t"));
        insert(database, "t", 1);
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains("Grant SELECT on the whole table");

        database.execute("GRANT SELECT ON t TO " + user);
        assertThat(Rows.of(tailrace.catchUp())).isEqualTo(expected);
    }

    @OnEachFlavour
    void aStatementWithTwoReadingsIsTrustedOnlyAsFarAsTheServerConfirmsIt(Database database) {
        tailrace.configure(database).catchUp();
        for (String table : List.of("kept", "dropped")) {
            database.execute(
                    "SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
                    "PREPARE s FROM 'CREATE TABLE " + table + " (e ENUM(''a\\b''))'",
                    "SET sql_mode = ''; EXECUTE s; INSERT INTO " + table + " VALUES (1)");
        }
        database.execute("DROP TABLE dropped");

        Run run = tailrace.startCatchingUp();

        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.rows())
                .extracting(row -> row.at("/after/e").asText())
                .containsExactly(database.value("SELECT e FROM kept"));
        assertThat(run.stderr()).contains(database.name() + ".dropped", "'schema'");
    }

    @OnEachFlavour
    void aTriggerThatTheAccountCannotSeeIsNotAssumedAway(Database database) {
        String user = "triggers_" + database.name();
        database.execute(
                "CREATE TABLE t (a INT); CREATE TABLE quiet (a INT); CREATE TABLE loud (a INT)",
                "CREATE TABLE checksums (db CHAR(9), tbl CHAR(9), chunk INT, this_crc CHAR(9), this_cnt INT)",
                "CREATE TRIGGER copy AFTER INSERT ON loud FOR EACH ROW INSERT INTO t VALUES (1)",
                "CREATE USER " + user + " IDENTIFIED BY '" + Server.PASSWORD + "'",
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT, SELECT ON *.* TO " + user);
        tailrace.configure(database, "source.user = " + user, "sinks.out.include = [\"" + database.name() + ".t\"]")
                .catchUp();
        database.execute(
                "SET binlog_format = STATEMENT; INSERT INTO checksums (chunk) VALUES (1); INSERT INTO quiet VALUES (1)");
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains(".quiet may have a trigger", "TRIGGER");

        database.execute("GRANT TRIGGER ON " + database.name() + ".* TO " + user);
        assertThat(tailrace.catchUp().events()).isEmpty();

        database.execute("INSERT INTO loud VALUES (1)");
        assertThat(Rows.failureOf(tailrace.startCatchingUp())).contains(".loud", "logged as a statement");
    }

    /** Each value reads differently under the other definition. */
    private void insert(Database database, String table, int id) {
        String type = database.rows("SHOW CREATE TABLE " + table).get(0).get("Create Table");
        database.execute("INSERT INTO %s (id, %s, credit, state, note) VALUES (%d, %d, 0, '%s', 'Zoë')"
                .formatted(
                        table,
                        type.contains("euros") ? "euros" : "debit",
                        id,
                        type.contains("unsigned") ? 3_000_000_000L : 100,
                        type.contains("paid") ? "paid" : "void"));
        expect(database, table, id);
    }

    private void expect(Database database, String table, int id) {
        Map<String, String> row =
                database.rows("SELECT * FROM " + table + " WHERE id = " + id).get(0);
        expected.add(table + " " + row.toString().replace("=", ":").replace(" ", ""));
    }

    private static void awaitNextSecond(Database database) {
        database.execute("DO SLEEP(1.05 - MICROSECOND(NOW(6)) / 1e6)");
    }

    private static void unlogged(Database database, String statement) {
        database.execute("SET sql_log_bin = 0", statement, "SET sql_log_bin = 1");
    }
}
