package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MARIADB_11_8;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.RandomTypes;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Every value and name arrives unchanged, or stops the sink with the remedy. */
class SqlValuesIT {
    /** MariaDB lacks MySQL's collations and JSON. */
    @OnEachFlavour
    void everyTypeArrivesByCopyAndByChangeInPostgresAndMariaDb(Database source) {
        assertEveryTypeArrives(source, Servers.shared(MARIADB));
    }

    @OnServers(MYSQL_8_4)
    @InLongRound(MYSQL_8_4)
    void everyTypeArrivesInMySqlFromEachFlavour(Database mysql) {
        assertEveryTypeArrives(mysql, mysql.server());
        try (Database mariaDb = Servers.shared(MARIADB).newDatabase()) {
            assertEveryTypeArrives(mariaDb, mysql.server());
        }
    }

    @OnServers(MYSQL_8_4)
    void whatOnlyMariaDbHasArrivesInMySql(Server target) {
        try (Database source = Servers.shared(MARIADB).newDatabase();
                SqlMirrors mirrors = new SqlMirrors(source, target)) {
            mirrors.mirror(
                    "CREATE TABLE t (k VARCHAR(9) COLLATE utf8mb4_nopad_bin PRIMARY KEY, u UUID, i INET6, j JSON,"
                            + " c TEXT COLLATE utf8mb4_uca1400_ai_ci, n DECIMAL(5,2))",
                    "INSERT INTO t VALUES ('a', UUID(), '::1', '{ }', 'é', 1.25), ('a ', NULL, NULL, NULL, NULL, NULL)");
            mirrors.mirror(
                    "DELETE FROM t WHERE k = 'a '; ALTER TABLE t ADD d TEXT DEFAULT 'x'; ALTER TABLE t MODIFY n INT");
        }
    }

    /** MySQL reads each number with a fraction in JSON text as a double, and not always the nearest one. */
    @OnServers(MYSQL_8_4)
    @InLongRound(MYSQL_8_4)
    void numbersInJsonKeepEveryDigit(Database source) {
        String numbers = new Random(1)
                .doubles(200)
                .mapToObj(number -> number * 1000 + "E0")
                .collect(joining(", "));
        String document =
                "JSON_OBJECT('a\\\\\"é', JSON_ARRAY(12345678901234567890.123456789, 19.90, -0.5, 1E0, 3E-300, 1.5E300,"
                        + " 18446744073709551615, -5, TRUE, NULL, '1.5\\n', JSON_OBJECT(), JSON_ARRAY()), '', JSON_ARRAY("
                        + numbers + "))";
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(
                    "CREATE TABLE t (id INT, j JSON)",
                    "INSERT INTO t VALUES (1, " + document + "), (2, " + document
                            + "), (3, CAST(0.10000000000000000001 AS JSON))",
                    "INSERT INTO t SELECT 5, CAST(410.08081149220163E0 AS JSON) FROM JSON_TABLE('[" + "0,".repeat(5000)
                            + "0]', '$[*]' COLUMNS (n INT PATH '$')) many");
            mirrors.mirror("UPDATE t SET id = 4 WHERE id = 2");
            String printed = "SELECT CAST(j AS CHAR) FROM t ORDER BY id";
            assertThat(mirrors.mysql.sql().column(printed)).isEqualTo(source.column(printed));
            mirrors.assertVerified();
        }
    }

    @OnServers(MARIADB)
    void aValueThatPostgresCannotHoldStopsTheSinkWithTheOverrideThatHoldsIt(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(
                    "SET sql_mode = ''; CREATE TABLE odd (id INT PRIMARY KEY, t TEXT, d DATE, e ENUM('a'), flag BOOL)",
                    "CREATE TABLE places (g POINT); INSERT INTO odd VALUES (1, 'fine', '2020-01-01', 'a', 127)");
            source.execute(
                    "INSERT INTO odd VALUES (7, 'a\\0b', '2019-04-00', 'no such label', 1); INSERT INTO places VALUES (ST_GeomFromText('POINT(1 2)', 4326))");
            String remedy = "column-types += { column = \"" + source.name() + ".odd.t\", type = bytea }";

            assertThat(mirrors.failure().replace("\\\"", "\""))
                    .contains("of the row with id = 7, which has a NUL character", remedy);
            mirrors.configure(
                    "}\nsinks.postgres.column-types += { column = \"*.*.t\", type = text }",
                    "sinks.postgres.column-types += { column = \"DB.odd.t\", type = bytea }",
                    "sinks.postgres.column-types += { column = \"*.*.d\", type = text }\nsinks.mysql {");
            source.execute("ALTER TABLE odd MODIFY flag BIGINT, DROP PRIMARY KEY, ADD PRIMARY KEY (id, flag)");
            mirrors.tailrace.catchUp();

            mirrors.both.forEach(target -> target.assertMirrors(source, "odd"));
            assertThat(mirrors.postgres.sql().value("SELECT encode(g, 'hex') FROM places"))
                    .isEqualTo("0101000020e6100000000000000000f03f0000000000000040");
            assertThat(mirrors.mysql.sql().value("SELECT ST_SRID(g) FROM places"))
                    .isEqualTo("4326");
            mirrors.assertVerified();
        }
    }

    @OnServers(MARIADB_11_8)
    void aTimeThatAnOlderServerCannotHoldStopsTheSinkWithTheOverrideThatHoldsIt(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source, Servers.shared(MARIADB))) {
            source.execute(
                    "SET time_zone = '+00:00'; CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP); INSERT INTO t VALUES (7, '2040-01-01')");
            mirrors.configure(List.of(mirrors.mysql));
            assertThat(mirrors.failure())
                    .contains("t.at of the row with id = 7, which has a time after January 2038", "type = text");

            mirrors.configure(List.of(mirrors.mysql), "column-types += { column = \"DB.t.at\", type = text }")
                    .catchUp();

            assertThat(mirrors.mysql.sql().value("SELECT at FROM t")).isEqualTo("2040-01-01 00:00:00");
        }
    }

    @OnServers(MARIADB)
    void namesStayNamesAndLongOnesStayApart(Database source) {
        String longName = "é".repeat(40);
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            String table = "`a\"b'c``?;{fn x} $1 --`";
            mirrors.mirror(
                    "CREATE TABLE " + table
                            + " (`select` INT PRIMARY KEY, `x\"'``?\\` INT, `Mixed Case` SET('a'), KEY (`x\"'``?\\`))",
                    "INSERT INTO " + table + " VALUES (1, 1, 'a'), (2, 2, '')");
            source.execute(
                    "UPDATE " + table + " SET `select` = 3 WHERE `select` = 1; ALTER TABLE " + table
                            + " CHANGE `Mixed Case` `mixed case` SET('a')",
                    "CREATE TABLE " + longName + "1 (xmin INT, " + longName + "a INT, " + longName
                            + "b INT) SELECT 1 AS xmin",
                    "CREATE TABLE " + longName + "2 SELECT 2 AS xmin");
            mirrors.tailrace.catchUp();

            mirrors.mysql.assertMirrors(source);
            mirrors.postgres.assertMirrors(source, "a\"b'c`?;{fn x} $1 --");
            assertThat(mirrors.postgres.tables().stream()
                            .filter(name -> name.startsWith("é"))
                            .map(name -> mirrors.postgres.sql().value("SELECT xmin_ FROM \"" + name + "\"")))
                    .containsExactlyInAnyOrder("1", "2");
        }
    }

    private static void assertEveryTypeArrives(Database source, Server target) {
        RandomTypes types = RandomTypes.some(new Random(1), Integer.MAX_VALUE);
        String own = source.server().kind().isMariaDb()
                ? "u UUID, i4 INET4, i6 INET6"
                : "u CHAR(36), i4 TEXT, i6 VARCHAR(45) COLLATE utf8mb4_0900_ai_ci";
        try (SqlMirrors mirrors = new SqlMirrors(source, target)) {
            source.execute("SET sql_mode = ''");
            for (String table : List.of("keyed (id INT PRIMARY KEY, ", "keyless (id INT, ")) {
                source.execute("CREATE TABLE " + table + own + types.definitions() + ")");
            }
            List<String> writes = new ArrayList<>();
            for (int id = 0; id < 24; id++) {
                writes.add("INSERT INTO @ SET id = " + id + ", " + types.assignments());
                writes.add("UPDATE @ SET " + types.assignments() + " WHERE id = " + id);
            }
            writes.add(
                    "UPDATE @ SET u = '11223344-5566-7788-99aa-bbccddeeff00', i4 = '10.0.0.1', i6 = IF(id < 9, '::ffff:1.2.3.4', '2001:db8::')");
            mirrors.mirror(onBoth(writes));
            mirrors.mirror(onBoth(List.of(
                    "UPDATE @ SET id = id + 100",
                    "DELETE FROM @ WHERE id MOD 5 = 0",
                    "SET binlog_row_image = MINIMAL",
                    "UPDATE @ SET " + types.assignments() + " WHERE id < 110",
                    "UPDATE @ SET " + types.assignments() + " WHERE id > 115")));
            mirrors.assertVerified();
        }
    }

    private static String[] onBoth(List<String> statements) {
        return statements.stream()
                .flatMap(text -> Stream.of(text.replace(" @ ", " keyed "), text.replace(" @ ", " keyless ")))
                .toArray(String[]::new);
    }
}
