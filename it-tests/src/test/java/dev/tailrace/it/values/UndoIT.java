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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** The hard cases of undo and of {@code --format sql}, with the stock client. */
class UndoIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void awkwardTablesGoBackToTheirBytesAndForthAgain(Database database) {
        Server server = database.server();
        String odd = Contents.quote("a\\g`;\n\\! 'é");
        database.execute(
                "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
                "CREATE TABLE special (id INT AUTO_INCREMENT PRIMARY KEY, n INT, twice INT AS (2 * n), kept INT AS (n + 1) STORED,"
                        + " unseen INT INVISIBLE, at TIMESTAMP(6) NULL ON UPDATE CURRENT_TIMESTAMP(6), day DATE, e ENUM('', 'a'),"
                        + " s SET('', 'a'), jis VARCHAR(9) CHARSET cp932, doc JSON)",
                "INSERT INTO special (id, n, unseen, at, day, e, s, jis, doc) VALUES (0, 1, 7, 0, '0000-00-00', 'none', 1, X'FA54ED40',"
                        + " JSON_OBJECT('d', 1.50, 't', CAST('2020-01-01' AS DATE))), (1, 2, 8, '2001-01-01', '2020-00-01', '', 0, X'81CA', '[0.1]'),"
                        + " (2, 2, 8, '2001-01-01', NULL, 'none', 0, NULL, NULL)",
                "CREATE TABLE zeros (n INT, d DOUBLE, f FLOAT)",
                "INSERT INTO zeros VALUES (1, 0, 0), (2, -1e-300 * 1e-300, -1e-300)",
                "CREATE TABLE alike (word VARCHAR(9))",
                "INSERT INTO alike VALUES ('a'), ('a'), ('A'), ('a '), ('á')",
                "CREATE TABLE " + odd + " (" + odd + " VARCHAR(20) PRIMARY KEY)",
                "INSERT INTO " + odd + " VALUES ('\\\\q;\n*/\\'')",
                "CREATE TABLE `水` (`水` INT, `;'-- x` INT)",
                "INSERT INTO `水` VALUES (1, 2)",
                "CREATE TABLE big (id INT PRIMARY KEY, n INT, b LONGBLOB, t LONGTEXT)",
                "INSERT INTO big VALUES (1, 0, REPEAT(X'00FF', 700000), REPEAT('a''b', 700000))");
        List<String> before = Contents.of(database);
        Path file = server.fileOf(() -> database.execute(
                "UPDATE special SET n = 5, unseen = 6, e = 'a', at = at WHERE id = 2",
                "UPDATE special SET n = 3 WHERE id = 1",
                "DELETE FROM special WHERE id = 0",
                "UPDATE alike SET word = 'A' WHERE word = BINARY 'a' LIMIT 1",
                "INSERT INTO alike VALUES ('a '), ('á')",
                "INSERT INTO zeros VALUES (1, -1e-300 * 1e-300, -1e-300)",
                "UPDATE zeros SET n = 3 WHERE n = 2",
                "DELETE FROM zeros WHERE n = 3",
                "DELETE FROM " + odd,
                "UPDATE `水` SET `水` = 3",
                "UPDATE big SET n = 1, t = CONCAT(t, 'é')"));
        List<String> after = Contents.of(database);
        Run replay = tailrace.configure(database)
                .finish("tail", "--format", "sql", "--until-caught-up", "--start-position", file.getFileName() + ":4");

        String script = undo(database, file).awaitSuccess().stdout();
        assertThat(script.lines().mapToInt(String::length).max().orElseThrow()).isLessThan(1_100_000);
        StockClient.run(server, script, "--default-character-set=gbk", "--comments")
                .awaitSuccess();
        assertThat(Contents.of(database)).isEqualTo(before);

        StockClient.run(server, replay.awaitSuccess().stdout(), "--default-character-set=sjis")
                .awaitSuccess();
        assertThat(Contents.of(database)).isEqualTo(after);
    }

    @OnEachFlavour
    void aRowThatHasChangedSinceIsNamedAndNothingChangesHoweverTheClientIsRun(Database database) {
        Server server = database.server();
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, word VARCHAR(9))",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')");
        List<String> before = Contents.of(database);
        Path file = server.fileOf(() -> database.execute(
                "DELETE FROM t WHERE id = 1", "UPDATE t SET word = 'x' WHERE id = 2", "DELETE FROM t WHERE id > 2"));
        String script = undo(database, file).awaitSuccess().stdout();

        database.execute("UPDATE t SET word = 'X'");
        assertFails(database, script, "Nothing was changed. Not as expected: " + database.name() + ".t id = 2");
        assertFails(database, script, ".t id = 2", "--force");
        assertFails(database, "source " + StockClient.save(script), ".t id = 2", "--force");
        database.execute("UPDATE t SET word = 'x'", "INSERT INTO t VALUES (3, 'new')");
        assertFails(database, script, "Duplicate entry '3'");
        assertFails(database, script, ".t id = 3", "--force");
        database.execute("DELETE FROM t WHERE id = 3");
        String killed = script.replace("\nUPDATE ", "\nKILL CONNECTION_ID();\nUPDATE ");
        assertFails(database, killed, "The connection was lost", "--force", "--reconnect");
        List<String> untouched = Contents.of(database);
        StockClient.run(server, script.substring(0, script.indexOf("-- COMMIT")))
                .awaitSuccess();
        assertThat(Contents.of(database)).isEqualTo(untouched);

        assertThat(StockClient.run(server, script, "--force").stdout()).contains("Undone");
        assertThat(Contents.of(database)).isEqualTo(before);
    }

    @OnServers(ServerKind.MARIADB)
    void rowsFindTheirTablesAndColumnsOfToday(Database database) {
        database.execute(
                "CREATE TABLE a (id INT PRIMARY KEY, x INT, y INT)",
                "CREATE TABLE b LIKE a",
                "INSERT INTO a VALUES (1, 10, 20), (2, 11, 21)",
                "INSERT INTO b VALUES (1, 30, 40)");
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "DELETE FROM a WHERE id = 1", "UPDATE a SET x = 0", "INSERT INTO b VALUES (2, 0, 0)"));
        database.execute(
                "SET sql_mode = ''",
                "RENAME TABLE a TO c, b TO a, c TO b",
                "ALTER TABLE b CHANGE x y INT, CHANGE y x INT, ADD z INT NOT NULL FIRST, ADD at DATETIME ON UPDATE NOW()",
                "ALTER TABLE a ADD note VARCHAR(9) DEFAULT 'none', ADD n INT NOT NULL, ADD s TEXT NOT NULL, ADD e ENUM('p', 'q') NOT NULL, ADD d DATE NOT NULL",
                "UPDATE a SET note = 'mine' WHERE id = 2");

        Run undo = undo(
                        database,
                        file,
                        "--stop-position",
                        file.getFileName() + ":" + file.toFile().length())
                .awaitSuccess();

        assertThat(undo.stderr())
                .contains(
                        "3 transactions", ".b: 1 to insert again, 1 to change back, 0 to delete", ".a is now called ");
        assertFails(database, undo.stdout(), ".a id = 2");
        database.execute("UPDATE a SET note = DEFAULT, n = 1");
        assertFails(database, undo.stdout(), ".a id = 2");
        database.execute("UPDATE a SET n = 0");
        StockClient.run(database.server(), undo.stdout()).awaitSuccess();
        assertThat(database.column("SELECT CONCAT_WS(' ', z, id, y, x, at) FROM b"))
                .containsExactly("0 1 10 20", "0 2 11 21");
        assertThat(database.column("SELECT id FROM a")).containsExactly("1");
    }

    @OnEachFlavour
    void foreignKeysNeitherCascadeNorAreBroken(Database database) {
        database.execute(
                "CREATE TABLE parent (id INT PRIMARY KEY)",
                "CREATE TABLE child (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE)",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (1, 1)");
        List<String> before = Contents.of(database);
        Path file =
                database.server().fileOf(() -> database.execute("INSERT INTO parent VALUES (2)", "DELETE FROM child"));
        String script = undo(database, file).awaitSuccess().stdout();

        database.execute("INSERT INTO child VALUES (2, 2)");
        assertFails(database, script, ".child would have rows without their parent 2");
        database.execute("DELETE FROM child", "DELETE FROM parent WHERE id = 1");
        assertFails(database, script, "without their parent 1");
        database.execute("INSERT INTO parent VALUES (1)");
        StockClient.run(database.server(), script).awaitSuccess();
        assertThat(Contents.of(database)).isEqualTo(before);
    }

    @OnServers(ServerKind.MARIADB)
    void theReplayRepeatsDdlCascadesAndPartialImagesButNoTrigger(Database database) {
        Path file = database.server()
                .fileOf(() -> database.execute(
                        "SET sql_mode = 'ANSI_QUOTES'",
                        "CREATE TABLE \"parent\" (id INT PRIMARY KEY, n INT DEFAULT 4, m INT COMMENT 'a;\\\\g') CHARSET latin1",
                        "CREATE TABLE child (p INT, FOREIGN KEY (p) REFERENCES parent (id) ON DELETE CASCADE) CHARSET latin1",
                        "CREATE TRIGGER adopts AFTER INSERT ON parent FOR EACH ROW INSERT INTO child VALUES (NEW.id)",
                        "SET binlog_row_image = MINIMAL",
                        "INSERT INTO parent (id) VALUES (1), (2)",
                        "UPDATE parent SET m = 9",
                        "DELETE FROM parent WHERE id = 1",
                        "ALTER TABLE parent ADD at DATETIME(6) DEFAULT NOW(6)",
                        "RENAME TABLE parent TO one, child TO two"));
        List<String> after = Contents.of(database);
        database.execute("DROP TABLE two, one");

        Run replay = tailrace.start("read", "--format", "sql", file.toString()).awaitSuccess();

        StockClient.run(database.server(), replay.stdout()).awaitSuccess();
        assertThat(Contents.of(database)).hasSize(2).isEqualTo(after);
    }

    private Run undo(Database database, Path from, String... more) {
        List<String> arguments = new ArrayList<>(List.of("--start-position", from.getFileName() + ":4"));
        arguments.addAll(List.of(more));
        return tailrace.configure(database).finish("undo", arguments.toArray(String[]::new));
    }
}
