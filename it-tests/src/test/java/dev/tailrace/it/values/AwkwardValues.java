package dev.tailrace.it.values;

import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values and row shapes that other binlog readers are known to change, lose or shift. */
final class AwkwardValues {
    private final Ledger ledger;
    private final Database database;
    private final ServerKind server;
    private final String prefix;

    private AwkwardValues(Ledger ledger, Database database, String prefix) {
        this.ledger = ledger;
        this.database = database;
        this.server = database.server().kind();
        this.prefix = prefix;
    }

    static void write(Ledger ledger, Database database, String tablePrefix) {
        AwkwardValues values = new AwkwardValues(ledger, database, tablePrefix);
        values.numbers();
        values.datesAndTimes();
        values.textAndBytes();
        values.extraColumns();
        if (values.server.isMariaDb()) {
            values.mariaDbTypes();
            values.versionedTables();
        } else {
            values.binaryJson();
        }
        if (values.server.isAtLeast(ServerKind.MYSQL_8_0)) {
            values.jsonEdits();
        }
    }

    private void numbers() {
        table(
                "signs",
                "y YEAR, s CHAR(1), a INT, b INT UNSIGNED, c MEDIUMINT UNSIGNED, d BIGINT UNSIGNED",
                "(1, 2001, 'x', -1, 4294967295, 16777215, 18446744073709551615)");
        table(
                "decimals",
                "a DECIMAL(30,9), b DECIMAL(20,0), c DECIMAL(30,30)",
                "(1, -0.000000007, 1000000001, 1e-30), (2, 999999999.999999999, -1e18, 0)");
        table(
                "displayed",
                "a INT(5) ZEROFILL, f FLOAT(7,3), d DOUBLE(9,2) UNSIGNED, b BOOL",
                "(1, 42, -1.2345, 0.1, 2)");
        table("floats", "f FLOAT, a BIT(10), b BIT(64)", "(1, 0.1, 513, ~0), (2, 16777215, 0, 0)");
    }

    private void datesAndTimes() {
        table(
                "times",
                "t0 TIME, t1 TIME(1), t2 TIME(2), t3 TIME(3), t4 TIME(4), t5 TIME(5), t6 TIME(6)",
                Stream.of("-00:00:00.07", "-00:00:00.1", "-100:00:01.000009", "838:59:59", "-838:59:59")
                        .map(time -> "(NULL" + (", '" + time + "'").repeat(7) + ")")
                        .collect(Collectors.joining(", ")));
        table(
                "dates",
                "a DATE, b DATETIME(6), c TIMESTAMP NULL, y YEAR",
                "(1, '2019-04-00', 0, 0, 0), (2, '2021-02-31', '0044-03-15', '2024-03-10 02:30', 1901),"
                        + " (3, 0, '1582-10-10', NULL, 2155), (4, NULL, '1969-12-31 23:59:59.000001', NULL, NULL)");
    }

    private void textAndBytes() {
        table(
                "charsets",
                "g POINT, a VARCHAR(4) CHARSET latin1, b CHAR(2) CHARSET gbk, c CHAR(2) CHARSET utf16, d TEXT CHARSET utf32",
                "(1, POINT(1, 2), x'80819D', '水', '😀', 'é')");
        table(
                "cut",
                "a TINYTEXT CHARSET utf32, b TINYTEXT CHARSET utf16, c TINYTEXT CHARSET ucs2,"
                        + " d TINYTEXT CHARSET gbk, e TINYTEXT",
                "(1, REPEAT(_utf32 x'00000041', 99), REPEAT(_utf16 x'D83DDE00', 99), REPEAT(_ucs2 x'0041', 200),"
                        + " REPEAT(_gbk x'CBAE', 200), REPEAT('😀', 99))");
        table(
                "prefixes",
                "a CHAR(100), b VARCHAR(64), c BINARY(4), d VARBINARY(4)",
                "(1, 'x', 'y', x'FF000000', x'FF00')");
        table(
                "labels",
                "e ENUM('a,b','it''s','é') CHARSET latin1, s SET('x','y'), many ENUM" + labels(300) + ", wide SET"
                        + labels(64),
                "(1, 'nope', '', 300, ~0), (2, 'é', 'y,x', 256, 'v63')");
        table("shapes", "g GEOMETRY", "(1, ST_GeomFromText('POINT(10 20)', 4326))");
        if (server.isAtLeast(ServerKind.MYSQL_9) || server.isAtLeast(ServerKind.MARIADB_11_8)) {
            table(
                    "vectors",
                    "v VECTOR(2), n INT, t CHAR(1) CHARSET latin1, u CHAR(1) CHARSET gbk",
                    "(1, " + RandomColumns.vector(server, "1.5,-2") + ", 3, 'é', '水')");
        }
    }

    private void extraColumns() {
        String invisible = server == ServerKind.MYSQL_5_7 ? "" : " INVISIBLE";
        table(
                "computed",
                "a INT, h INT" + invisible + ", v INT AS (a + 1) VIRTUAL, s INT AS (a + 2) STORED, z INT,"
                        + " t TEXT AS (REPEAT('x', a)) VIRTUAL",
                "(1, 2, 3)",
                "(a, h, z)");
        change("computed", "UPDATE %s SET a = 5", "DELETE FROM %s");
        if (server.isMariaDb()) {
            table("hashed", "a TEXT, z INT, UNIQUE (a)", "(1, 'a', 2)");
            change("hashed", "UPDATE %s SET a = 'b'", "DELETE FROM %s");
        } else if (server.isAtLeast(ServerKind.MYSQL_8_0)) {
            table(
                    "indexed",
                    "a INT, j JSON, t CHAR(1) CHARSET latin1, KEY ((a + 1)), KEY ((LOWER(t))), KEY ((CAST(j -> '$' AS CHAR(9) ARRAY)))",
                    "(1, 2, '[\"x\"]', 'é')");
            change("indexed", "UPDATE %s SET a = 3, j = '[\"y\"]'", "DELETE FROM %s");
        }
    }

    private void mariaDbTypes() {
        table(
                "surrogates",
                "a VARCHAR(4) CHARSET ucs2, b TEXT CHARSET utf8",
                "(1, x'D8000041', x'EDA08041'), (2, x'D83DDE00', x'EFBFBD')");
        table(
                "addresses",
                "i INET6, b BINARY(16)",
                "(1, '2001:db8::', 'x'), (2, '::ffff:1.2.3.4', ''), (3, '::1.2.3.4', NULL),"
                        + " (4, '1:0:2:3:4:5:6:7', NULL), (5, '::', NULL), (6, '::1', NULL)");
        if (server.isAtLeast(ServerKind.MARIADB)) {
            table(
                    "identifiers",
                    "u UUID, f INET4",
                    "(1, '11223344-5566-1788-99aa-bbccddee0000', '10.0.0.0'),"
                            + " (2, '11223344-5566-7788-99aa-bbccddeeff00', '0.0.0.0'),"
                            + " (3, '00000000-0000-0000-0000-000000000000', NULL)");
        }
        if (server.isAtLeast(ServerKind.MARIADB_11_8)) {
            table("late", "a TIMESTAMP NULL, b TIMESTAMP(6) NULL", "(1, '2038-01-20', '2106-02-07 06:28:15.999999')");
        }
        for (String wrapper : List.of("ON", "OFF")) {
            database.execute("SET column_compression_zlib_wrap = " + wrapper);
            table(
                    "compressed_" + wrapper,
                    "a LONGTEXT COMPRESSED, b VARCHAR(900) COMPRESSED, j JSON",
                    "(1, REPEAT('q', 500), 'tiny', '{\"a\":  1}'), (2, '', REPEAT('é', 900), NULL), (3, REPEAT('ab', 600000), '', NULL)");
        }
    }

    private void versionedTables() {
        for (String image : List.of("MINIMAL", "FULL")) {
            ledger.rowImage(image);
            ledger.create(
                    prefix + "versioned_" + image, "a INT, b INT WITHOUT SYSTEM VERSIONING", "WITH SYSTEM VERSIONING");
            change(
                    "versioned_" + image,
                    "INSERT INTO %s VALUES (1, 1, 1)",
                    "UPDATE %s SET a = 2",
                    "UPDATE %s SET b = 2",
                    "INSERT INTO %s VALUES (1, 1, 1) ON DUPLICATE KEY UPDATE a = 3",
                    "DELETE FROM %s");
            database.execute("DELETE HISTORY FROM " + prefix + "versioned_" + image);
        }
    }

    private void binaryJson() {
        table(
                "json",
                "j JSON",
                "(1, JSON_ARRAY(0.50, CAST('-01:02:03' AS TIME), x'CAFE', 18446744073709551615, 1e0, -0e0)), (2, NULL), (3, 'null'),"
                        + " (4, JSON_ARRAY(DATE '2020-01-02', TIMESTAMP '0044-01-02 03:04:05.6', b'101', CAST(REPEAT('x', 57) AS BINARY), CAST(REPEAT('x', 200) AS BINARY))),"
                        + " (5, JSON_OBJECT('big', REPEAT('x', 70000), 'n', 70000, 'u', JSON_ARRAY(REPEAT('y', 70000), -70000, TRUE))),"
                        + " (6, '[1e14, 1e15, 1e16, 1234567890123456.7, 1e-14, 1e-15, 1e-16, 1.2345678901234567e-15, 5e-324, 1e-323, 2e23]'),"
                        + " (7, '\"\\\\u0001\\\\u001f\\\\u007f\\\\b\\\\f/\"'), (8, CONCAT(REPEAT('[', 99), REPEAT(']', 99)))");
        table(
                "wrapped",
                "j JSON, b BLOB, v VARBINARY(9), f BINARY(2), y YEAR, t TIMESTAMP(3) NULL",
                "(1, NULL, 'b', 'v', 'f', 2001, '2020-01-02 03:04:05.6')");
        database.execute("SET @bytes = x'CAFE'");
        change("wrapped", "UPDATE %s SET j = JSON_ARRAY(b, v, f, y, t, @bytes, CONCAT(v, v), x'')");
        table("holes", "j JSON", "(1, '{\"a\": \"long text here\", \"b\": \"z\"}')");
        change("holes", "UPDATE %s SET j = JSON_SET(j, '$.a', 's')", "UPDATE %s SET j = JSON_REMOVE(j, '$.a')");
        table("unset", "a INT, j JSON NOT NULL", "(1)", "(a)");
    }

    private void jsonEdits() {
        String document =
                "JSON_OBJECT('pad', REPEAT('x', 500), 'a', JSON_ARRAY(1, 'long text here', 3, JSON_OBJECT('q \"é', 'more text')), 'b', 'z')";
        table(
                "edits",
                "other JSON, j JSON, k JSON",
                "(1, '1', " + document + ", " + document + "), (2, NULL, " + document + ", '[]')");
        database.execute("SET binlog_row_value_options = PARTIAL_JSON");
        change(
                "edits",
                "UPDATE %s SET j = JSON_SET(j, '$.a[1]', 's', '$.b', 0.50)",
                "UPDATE %s SET j = JSON_REPLACE(j, '$.a[last].\"q \\\\\"é\"', JSON_ARRAY(1)), other = '2'",
                "UPDATE %s SET j = JSON_SET(j, '$.new', 1, '$.aa', 2, '$.a[9]', 3), k = JSON_REMOVE(k, '$.a[last-1]', '$.b')",
                "UPDATE %s SET j = JSON_REMOVE(JSON_SET(j, '$.b[0]', 7, '$.aa[1]', 8), '$.a[0]')");
        database.execute("SET binlog_row_value_options = ''");
    }

    private void table(String name, String columns, String rows) {
        table(name, columns, rows, "");
    }

    private void table(String name, String columns, String rows, String insertedColumns) {
        ledger.create(prefix + name, columns, "");
        change(name, "INSERT IGNORE INTO %s " + insertedColumns + " VALUES " + rows);
    }

    private void change(String name, String... statements) {
        for (String statement : statements) {
            ledger.change(prefix + name, statement.replace("%s", prefix + name));
        }
    }

    private static String labels(int count) {
        return IntStream.range(0, count).mapToObj(i -> "'v" + i + "'").collect(Collectors.joining(",", "(", ")"));
    }
}
