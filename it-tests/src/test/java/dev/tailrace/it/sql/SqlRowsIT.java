package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import java.util.List;

/** Rows, and the ways in which other tools are known to get them wrong. */
class SqlRowsIT {
    @OnServers(MARIADB)
    void changedKeysSwappedValuesAndEqualRowsArriveAsTheyAre(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(
                    "CREATE TABLE cased (k VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY, v INT)",
                    "CREATE TABLE exact (k VARCHAR(9) COLLATE utf8mb4_nopad_bin, n INT, v INT, PRIMARY KEY (k, n))",
                    "CREATE TABLE seats (id INT PRIMARY KEY, seat INT UNIQUE, note TEXT)",
                    "CREATE TABLE standin (a INT NOT NULL UNIQUE, b INT)",
                    "CREATE TABLE bag (a INT, t VARCHAR(9), f FLOAT, s SET('x','y'))",
                    "INSERT INTO cased VALUES ('a', 1), ('b', 2)",
                    "INSERT INTO exact VALUES ('a', 1, 1), ('A', 1, 2), ('a ', 1, 3)",
                    "INSERT INTO seats VALUES (1, 1, 'one'), (2, 2, 'two'), (3, 3, 'three')",
                    "INSERT INTO standin VALUES (1, 1)",
                    "INSERT INTO bag VALUES (1, 'a', 0.1, 'x'), (1, 'a', 0.1, 'x'), (1, 'a', 0.1, 'x'), (1, 'A', 0.1, 'x'), (NULL, NULL, NULL, NULL)");
            mirrors.both.forEach(target -> target.sql().execute("CREATE UNIQUE INDEX users_own ON seats (seat)"));
            String swap =
                    "BEGIN; UPDATE seats SET seat = -seat WHERE id = 1; UPDATE seats SET seat = 3 - seat WHERE id = 2;"
                            + " UPDATE seats SET seat = 3 + seat WHERE id = 1; COMMIT";

            Run full = mirrors.mirror(
                    "UPDATE cased SET k = 'A' WHERE k = 'a'; UPDATE cased SET k = 'c' WHERE k = 'b'; INSERT INTO cased VALUES ('B', 9)",
                    "DELETE FROM exact WHERE k = 'A'; UPDATE exact SET n = 2 WHERE k = 'a '",
                    swap,
                    "UPDATE standin SET a = 2",
                    "DELETE FROM bag WHERE BINARY t = 'A'; UPDATE bag SET a = 2 WHERE a = 1 LIMIT 1; DELETE FROM bag WHERE a IS NULL");
            assertThat(full.stderr()).doesNotContain("level=warn");

            mirrors.plantRow("seats");
            source.execute(
                    "SET binlog_row_image = MINIMAL",
                    swap,
                    "UPDATE seats SET id = 4 WHERE id = 3; UPDATE seats SET note = 'four' WHERE id = 4",
                    "CREATE TABLE sparse (id INT PRIMARY KEY, a INT DEFAULT 7, b VARCHAR(9) NOT NULL DEFAULT 'x', c DATE, d INT)",
                    "INSERT INTO sparse (id) VALUES (1), (2); UPDATE sparse SET d = 1; UPDATE sparse SET a = 2 WHERE id = 1",
                    "UPDATE bag SET t = 'z' LIMIT 1");
            mirrors.tailrace.catchUp();
            mirrors.assertNotCopied("seats");
            mirrors.assertEqual();
        }
    }

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void cascadesAreReplayedAtEveryDepthUnlessChecksWereOff(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            String cascade = " ON DELETE CASCADE ON UPDATE CASCADE)";
            mirrors.mirror(
                    "CREATE TABLE a (id INT PRIMARY KEY, code VARCHAR(9) UNIQUE)",
                    "CREATE TABLE b (id INT, a INT, PRIMARY KEY (id, a), FOREIGN KEY (a) REFERENCES a (id)" + cascade,
                    "CREATE TABLE c (id INT, b INT, a INT, FOREIGN KEY (b, a) REFERENCES b (id, a)" + cascade,
                    "CREATE TABLE d (id INT PRIMARY KEY, a INT, FOREIGN KEY (a) REFERENCES a (id) ON DELETE SET NULL ON UPDATE SET NULL)",
                    "CREATE TABLE tree (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES tree (id) ON DELETE CASCADE)",
                    "CREATE TABLE byname (id INT PRIMARY KEY, code VARCHAR(9), FOREIGN KEY (code) REFERENCES a (code)"
                            + cascade,
                    "INSERT INTO a VALUES (1, 'p'), (2, 'q'), (3, 'r'), (4, 's'), (5, 't'), (6, 'u')",
                    "INSERT INTO b SELECT w.id * 1000 + x.id * 100 + y.id * 10 + z.id, a.id FROM a, a w, a x, a y, a z WHERE a.id < 3 OR w.id = 1",
                    "INSERT INTO c SELECT 1, id, a FROM b; INSERT INTO d SELECT id, id FROM a",
                    "INSERT INTO tree VALUES (1, NULL), (2, 1), (3, 2), (4, 3), (5, NULL), (6, 5)",
                    "INSERT INTO byname VALUES (1, 'P'), (2, 'R')");
            List.of("c", "d", "tree").forEach(mirrors::plantRow);

            source.execute(
                    "DELETE FROM a WHERE id IN (1, 4); UPDATE a SET id = 7 WHERE id = 2; DELETE FROM tree WHERE id = 1",
                    "INSERT INTO a VALUES (1, 'v'); INSERT INTO b VALUES (1, 1)",
                    "SET foreign_key_checks = 0; DELETE FROM a WHERE id = 5; SET foreign_key_checks = 1");
            mirrors.tailrace.catchUp();

            List.of("c", "d", "tree").forEach(mirrors::assertNotCopied);
            mirrors.assertEqual();
        }
    }
}
