package dev.tailrace.it.values;

import static dev.tailrace.it.values.FailingScript.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.StockClient;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** What undo refuses, and what its script finds out only on the server. */
class UndoRefusalsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(ServerKind.MARIADB)
    void whatCannotBeTakenBackWholeIsRefusedOrListed(Database database) {
        for (String table : List.of("fine", "minimal", "emptied", "narrowed", "parent", "other", "stated")) {
            database.execute(
                    "CREATE TABLE " + table + " (id INT PRIMARY KEY, n INT)",
                    "INSERT INTO " + table + " VALUES (1, 1)");
        }
        database.execute(
                "CREATE TABLE child (p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)",
                "CREATE TABLE hidden (p INT, FOREIGN KEY (p) REFERENCES other (id) ON DELETE SET NULL)",
                "CREATE TABLE old ENGINE = MyISAM SELECT 1 AS n",
                "CREATE SEQUENCE counter",
                "CREATE TRIGGER noisy AFTER INSERT ON fine FOR EACH ROW SET @fired = 1",
                "CREATE USER IF NOT EXISTS undoer IDENTIFIED BY '" + Server.PASSWORD + "'",
                "GRANT SELECT, TRIGGER, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO undoer");
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "DELETE FROM old",
                        "DELETE FROM fine",
                        "DELETE FROM parent",
                        "DELETE FROM other",
                        "DELETE FROM narrowed",
                        "DELETE FROM emptied",
                        "DO NEXTVAL(counter)",
                        "ALTER TABLE narrowed DROP n",
                        "SET binlog_row_image = MINIMAL",
                        "DELETE FROM minimal",
                        "SET binlog_format = STATEMENT",
                        "DELETE FROM stated"));
        database.execute("TRUNCATE emptied");
        List<String> choice = List.of(
                "undo",
                "--start-position",
                file.getFileName() + ":4",
                "--stop-position",
                file.getFileName() + ":" + file.toFile().length(),
                "--exclude",
                "*.hidden",
                "-c",
                tailrace.configFile().toString());
        String[] reasons = {
            "only part of a row of " + database.name() + ".minimal",
            "was emptied by TRUNCATE",
            ".narrowed lost its column n",
            ".child, and the server did not log",
            ".hidden, which is not chosen",
            ".old has no transactions",
            "logged as a statement"
        };
        tailrace.configure(database, "source.user = undoer");

        Run refused = tailrace.start(choice.toArray(String[]::new));
        Run partial = tailrace.start(
                Stream.concat(choice.stream(), Stream.of("--partial")).toArray(String[]::new));

        assertThat(refused.awaitExit()).isEqualTo(1);
        assertThat(refused.stdout()).isEmpty();
        assertThat(refused.stderr()).contains(reasons).contains("--partial");
        assertThat(partial.awaitSuccess().stdout()).contains(reasons);
        assertThat(partial.stderr())
                .contains("The trigger noisy will fire for each INSERT", ".counter is not wound back");
        StockClient.run(database.server(), partial.stdout()).awaitSuccess();
        assertThat(Contents.of(database).stream().map(row -> row.split(" ", 2)[0]))
                .containsExactly("counter", "fine", "narrowed", "old", "other", "parent");
    }

    @OnServers(ServerKind.MARIADB)
    void aScriptFromFilesAloneAsksTheServerWhatTheFilesDoNotSay(Database database) {
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "CREATE TABLE t (id INT PRIMARY KEY) CHARSET latin1", "INSERT INTO t VALUES (1)"));
        String script = tailrace.start("undo", file.toString()).awaitSuccess().stdout();

        database.execute("CREATE TABLE child (p INT, FOREIGN KEY (p) REFERENCES t (id))");
        assertFails(database, script, "a foreign key that undo did not know of");
        database.execute("DROP TABLE child", "ALTER TABLE t ENGINE = MyISAM");
        assertFails(database, script, "has no transactions", "--force");
        database.execute(
                "ALTER TABLE t ENGINE = InnoDB", "CREATE TRIGGER noisy AFTER DELETE ON t FOR EACH ROW SET @fired = 1");
        assertFails(database, script, ".t has a trigger that undo did not know of");
        String partial = tailrace.start("undo", file.toString(), "--partial")
                .awaitSuccess()
                .stdout();
        assertThat(StockClient.run(database.server(), partial).awaitSuccess().stdout())
                .contains("noisy, on DELETE", "Undone, apart from");
        assertThat(Contents.of(database)).isEmpty();
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void columnsThatChangedAfterTheLastFileTakeNoWrongValues(Database database) {
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "CREATE TABLE t (x INT, y INT, price DECIMAL(5, 2), at DATETIME(3)) CHARSET latin1",
                        "INSERT INTO t VALUES (1, 2, 1.25, '2027-01-01 00:00:00.125')",
                        "DELETE FROM t"));
        String script = tailrace.start("undo", file.toString(), "--operations", "delete")
                .awaitSuccess()
                .stdout();

        for (String change :
                List.of("CHANGE x y INT, CHANGE y x INT", "MODIFY price DECIMAL(5, 1)", "MODIFY at DATETIME")) {
            database.execute("RENAME TABLE t TO kept", "CREATE TABLE t LIKE kept", "ALTER TABLE t " + change);
            assertFails(database, script, ".t has other columns");
            database.execute("DROP TABLE t", "RENAME TABLE kept TO t");
        }
        database.execute("ALTER TABLE t ADD later INT AFTER x");
        StockClient.run(database.server(), script).awaitSuccess();
        assertThat(database.column("SELECT CONCAT_WS(' ', x, y, price, at) FROM t"))
                .containsExactly("1 2 1.25 2027-01-01 00:00:00.125");
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void triggersFireButMayNotAlterWhatIsPutBack(Database database) {
        database.execute(
                "CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(9))",
                "CREATE TABLE total (n INT)",
                "INSERT INTO item VALUES (1, 'a'), (2, 'b')",
                "INSERT INTO total VALUES (2)",
                "CREATE TRIGGER more AFTER INSERT ON item FOR EACH ROW UPDATE total SET n = n + 1",
                "CREATE TRIGGER fewer AFTER DELETE ON item FOR EACH ROW UPDATE total SET n = n - 1");
        List<String> before = Contents.of(database);
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "UPDATE item SET id = 3 WHERE id = 2",
                        "UPDATE item SET name = 'c'",
                        "DELETE FROM item WHERE id = 1"));
        database.execute(
                "CREATE USER IF NOT EXISTS watcher IDENTIFIED BY '" + Server.PASSWORD + "'",
                "GRANT SELECT, TRIGGER, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO watcher");
        tailrace.configure(database, "source.user = watcher");
        String start = file.getFileName() + ":4";
        String all = tailrace.finish("undo", "--start-position", start)
                .awaitSuccess()
                .stdout();
        String items = tailrace.finish("undo", "--start-position", start, "--include", "*.item")
                .awaitSuccess()
                .stdout();

        // The total would be counted up by the script, and again by the trigger.
        assertFails(database, all, ".total n = 2");
        database.execute("CREATE TRIGGER loud BEFORE INSERT ON item FOR EACH ROW SET NEW.id = NEW.id + 10");
        assertFails(database, items, ".item id = 1", "--force");
        database.execute(
                "DROP TRIGGER loud",
                "CREATE TRIGGER loud BEFORE UPDATE ON item FOR EACH ROW SET NEW.name = IF(NEW.name = 'a', 'A', NEW.name)");
        assertFails(database, items, "a trigger would alter");
        database.execute("DROP TRIGGER loud");
        StockClient.run(database.server(), items).awaitSuccess();
        assertThat(Contents.of(database)).isEqualTo(before);
    }

    @OnServers(ServerKind.MARIADB)
    void aCascadeIsRefusedThoughTheFilesDoNotDefineTheChild(Database database) {
        database.execute(
                "CREATE TABLE parent (id INT PRIMARY KEY)",
                "CREATE TABLE child (p INT, n INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (1, 1)");
        Path file = database.server().fileOf(() -> database.execute("DELETE FROM parent"));
        database.execute("ALTER TABLE child DROP n");

        Run undo = tailrace.configure(database).finish("undo", file.toString());

        assertThat(undo.awaitExit()).as(undo::stdout).isEqualTo(1);
        assertThat(undo.stderr()).contains("A foreign key may have", ".child");
    }
}
