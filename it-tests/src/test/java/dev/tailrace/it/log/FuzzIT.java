package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_9;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;

/** {@code -Dfuzz.rounds} and {@code -Dfuzz.seed} give a longer or another round. */
class FuzzIT {
    private static final String COMMON_COLUMNS = """
            a INT UNSIGNED, b BIGINT, c DECIMAL(30, 9), d DOUBLE, e BIT(10), f YEAR, g DATE, h TIME(3), i DATETIME(6),
            j TIMESTAMP(2) NULL, k CHAR(5) CHARSET latin1, l VARCHAR(300), m TEXT CHARSET gbk, n BINARY(4), o BLOB,
            p ENUM('x', 'y'), q SET('x', 'y'), r JSON, s GEOMETRY""";
    private static final String COMMON_VALUES = """
            1, -2, -3.5, 4.25, 513, 2001, '2020-01-02', '-01:02:03.4', '2020-01-02 03:04:05.6', '2020-01-02 03:04:05',
            'é', REPEAT('😀', 70), '水', x'FF00', x'0102', 'y', 'x,y',
            JSON_OBJECT('a', JSON_ARRAY(1, 0.50, 'text', JSON_OBJECT('b', CURTIME())), 'c', 1e0), POINT(1, 2)""";

    @OnServers({MARIADB, MYSQL_9})
    @InLongRound(ServerKind.MYSQL_8_4)
    void damagedBytesGiveOnlyOurOwnErrorWithinASmallHeap(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            Path file = server.fileOf(() -> writeEveryKindOfEvent(database));
            int rounds = Integer.getInteger("fuzz.rounds", 2000);

            String[] counts = Programs.run(
                            "timeout",
                            60 + rounds / 50,
                            Path.of(System.getProperty("java.home"), "bin", "java"),
                            "-Xmx32m",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Fuzzer.class.getName(),
                            file,
                            Long.getLong("fuzz.seed", 1),
                            rounds,
                            Scratch.folder("spill"))
                    .split(" ");

            assertThat(Integer.parseInt(counts[0]))
                    .as("changes in the intact file")
                    .isGreaterThan(12);
            assertThat(Integer.parseInt(counts[1])).as("damaged files refused").isBetween(rounds / 10, rounds - 1);
        }
    }

    private static void writeEveryKindOfEvent(Database database) {
        boolean mariaDb = database.server().kind().isMariaDb();
        String insert = "INSERT INTO t VALUES (" + COMMON_VALUES
                + (mariaDb ? ", UUID(), '::1', REPEAT('q', 200))" : ", STRING_TO_VECTOR('[1.5,-2]'))");
        database.execute(
                "CREATE TABLE t (" + COMMON_COLUMNS
                        + (mariaDb ? ", u UUID, v INET6, w TEXT COMPRESSED)" : ", u VECTOR(2))"),
                "CREATE TABLE small (id INT AUTO_INCREMENT PRIMARY KEY, a DOUBLE)",
                insert,
                "SET GLOBAL binlog_row_metadata = FULL",
                mariaDb
                        ? "DO 0"
                        : "SET binlog_row_value_options = 'PARTIAL_JSON', binlog_rows_query_log_events = ON, gtid_next = 'AUTOMATIC:blue'",
                "UPDATE t SET r = JSON_SET(r, '$.a[2]', 's')",
                "BEGIN; " + insert
                        + "; SAVEPOINT s; DELETE FROM t; CREATE TEMPORARY TABLE x (a INT); ROLLBACK TO s; COMMIT",
                "XA START 'f'; INSERT INTO small VALUES (); XA END 'f'; XA PREPARE 'f'; XA COMMIT 'f'",
                "DROP TEMPORARY TABLE x",
                "ALTER TABLE small ADD b INT FIRST, RENAME COLUMN a TO c",
                "SET binlog_format = STATEMENT, @d = 1.5, @s = 'x'",
                "INSERT INTO small (b, c) VALUES (LENGTH(@s), RAND() + @d)",
                "SET binlog_format = ROW, "
                        + (mariaDb ? "GLOBAL log_bin_compress = ON" : "binlog_transaction_compression = ON"),
                insert,
                "UPDATE t SET a = 2",
                "TRUNCATE t");
    }
}
