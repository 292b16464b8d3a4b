package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.mirror.SteadyWrites;
import dev.tailrace.it.product.FaultyBuild;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Programs;
import java.util.List;

/** {@code tailrace verify} and {@code tailrace cutover} on both kinds of SQL mirror. */
class SqlVerifyIT {
    @OnServers(MARIADB)
    void underSteadyWritesOnlyWhatIsWrongIsReportedAndRepaired(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror("""
                    CREATE TABLE hot (id INT PRIMARY KEY, n INT, note TEXT);
                    CREATE TABLE named (k VARCHAR(9), day DATE, n INT, PRIMARY KEY (k, day));
                    CREATE TABLE bag (n INT, t TEXT);
                    CREATE TABLE parent (id INT PRIMARY KEY);
                    CREATE TABLE child (id INT PRIMARY KEY, n INT, up INT, FOREIGN KEY (up) REFERENCES parent (id) ON DELETE CASCADE);
                    INSERT INTO hot SELECT seq, 0, 'x' FROM seq_1_to_5000;
                    INSERT INTO named VALUES ('a', '2027-01-01', 1), ('ß', '2027-01-01', 2);
                    INSERT INTO bag VALUES (-1, 'twin'), (-1, 'twin'), (-1, 'twin');
                    INSERT INTO parent VALUES (-1); INSERT INTO child VALUES (-1, 0, -1)""");
            mirrors.both.forEach(target -> target.sql().execute("""
                    ALTER TABLE hot ADD own INT; UPDATE hot SET own = 1;
                    UPDATE hot SET note = 'y' WHERE id = 1; DELETE FROM hot WHERE id = 4000; INSERT INTO hot (id) VALUES (-5);
                    UPDATE named SET k = 'A' WHERE n = 1; INSERT INTO bag VALUES (-1, 'twin'); UPDATE child SET n = 9"""));
            Run running = mirrors.tailrace.follow();
            try (SteadyWrites writes =
                    new SteadyWrites(source, "SET binlog_row_image = MINIMAL", turn -> """
                    UPDATE hot SET n = n + 1 WHERE id IN (1, 2); UPDATE hot SET id = id + 10000 WHERE id = %1$d + 4100;
                    INSERT INTO bag VALUES (%1$d, 'new'); DELETE FROM bag WHERE n = %1$d - 5 AND n >= 0;
                    INSERT INTO parent VALUES (%1$d); INSERT INTO child VALUES (%1$d, 0, %1$d);
                    DELETE FROM parent WHERE id = %1$d - 5 AND id >= 0""".formatted(turn))) {
                for (SqlTarget target : mirrors.both) {
                    Run verify = mirrors.tailrace.finish("verify", target.toString(), "--repair");

                    // Whether the child's row is proved wrong depends on a gap between its cascades.
                    String said = verify.stdout()
                            .replace(source.name() + ".", "")
                            .replace("perhaps different id=-1", "different id=-1");
                    assertThat(verify.awaitExit()).as(said + verify + running).isZero();
                    assertThat(said.lines().filter(line -> line.startsWith("  ")))
                            .as(said)
                            .containsExactly(
                                    "  extra n=-1 t=\"twin\"",
                                    "  different id=-1 in n",
                                    "  missing id=4000",
                                    "  extra id=-5",
                                    "  different id=1 in note",
                                    "  missing k=\"a\" day=\"2027-01-01\"",
                                    "  extra k=\"A\" day=\"2027-01-01\"");
                    assertThat(said)
                            .contains(
                                    "repairing bag by a new copy",
                                    "repairing hot (rows: 3)",
                                    "repairing named (rows: 2)");
                    assertThat(target.sql().value("SELECT own FROM hot WHERE id = 1"))
                            .isEqualTo("1");
                    target.sql().execute("ALTER TABLE hot DROP own");
                }
            }
            running.kill();
            mirrors.mirror();
        }
    }

    @OnServers(MARIADB)
    void whatRulesKeepOutIsNeitherPrintedNorWritten(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute("""
                    CREATE TABLE users (mail VARCHAR(30) PRIMARY KEY, pin TEXT, n INT);
                    CREATE TABLE orders (id INT PRIMARY KEY, tenant INT);
                    CREATE TABLE log (id INT PRIMARY KEY);
                    INSERT INTO users VALUES ('secret@one', 'secret', 1), ('secret@two', 'secret', 2);
                    INSERT INTO orders VALUES (1, 7), (2, 7), (987654, 8)""");
            Tailrace tailrace = mirrors.configure(List.of(mirrors.postgres), """
                    hash-key = "0123456789abcdef0123456789abcdef"
                    rules = [
                      { table = DB.users, hash = [mail], drop = [pin] }
                      { table = DB.orders, where = "tenant = 7" }
                      { table = DB.log, operations = [insert] }
                    ]""");
            tailrace.catchUp();
            mirrors.postgres.sql().execute("DELETE FROM users WHERE n = 1; UPDATE orders SET id = 3 WHERE id = 2");

            Run stopped = tailrace.finish("verify", "postgres", "--repair", "--patience", "0");

            assertThat(stopped.awaitExit()).isEqualTo(1);
            assertThat(stopped.stderr()).contains("The repair is requested");
            assertThat(stopped.stdout())
                    .contains(
                            ".log: not comparable",
                            "missing id=2",
                            "extra id=3",
                            ".orders (rows: 2)",
                            ".users by a new copy")
                    .containsPattern("missing mail=\"[0-9a-f]{64}\"");
            String files = Programs.run(
                    "bash",
                    "-c",
                    "find \"$0\" -type f -exec cat {} +",
                    tailrace.folder().resolve("state"));
            assertThat(stopped.stdout() + stopped.stderr() + files)
                    .contains("wrong 2")
                    .doesNotContain("secret", "987654");

            tailrace.catchUp();
            assertThat(mirrors.postgres.sql().column("SELECT id FROM orders UNION ALL SELECT n FROM users"))
                    .containsExactlyInAnyOrder("1", "2", "1", "2");
        }
    }

    @OnServers(MARIADB)
    void aTableThatTheSourceDoesNotShowIsNotPassedOver(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute(
                    "CREATE TABLE seen (id INT PRIMARY KEY); CREATE TABLE unseen LIKE seen; CREATE TABLE gone LIKE seen");
            Tailrace tailrace = mirrors.configure(List.of(mirrors.postgres), "keep-dropped = true");
            tailrace.catchUp();
            source.execute("DROP TABLE gone");
            tailrace.catchUp();
            source.execute("SET sql_log_bin = 0; DROP TABLE unseen; SET sql_log_bin = 1");

            Run verify = tailrace.finish("verify", "postgres", "--patience", "0");

            assertThat(verify.awaitExit()).isEqualTo(1);
            assertThat(verify.stdout())
                    .contains(".seen: equal", ".unseen: unsettled (The source does not show")
                    .doesNotContain("gone");
        }
    }

    /** One fault is in PostgreSQL's binary dates, and one in the spelling that all other sinks use. */
    @OnServers(MARIADB)
    void aFaultInOurOwnEncoderIsCaughtByTheSameBuild(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY, due DATE); INSERT INTO t VALUES (1, NULL), (2, '2027-01-02')");
            assertIsCaught(
                    mirrors,
                    mirrors.postgres,
                    new FaultyBuild(
                            "binlog-sql/src/main/java/dev/tailrace/sql/postgres/PostgresValues.java",
                            "= 10_957;",
                            "= 10_958;"));
            assertIsCaught(
                    mirrors,
                    mirrors.mysql,
                    new FaultyBuild(
                            "binlog-domain/src/main/java/dev/tailrace/domain/row/Temporals.java",
                            "month, day, '-'",
                            "day, month, '-'"));
        }
    }

    private static void assertIsCaught(SqlMirrors mirrors, SqlTarget target, FaultyBuild build) {
        String file = mirrors.configure(List.of(target)).configFile().toString();
        build.start("run", "-c", file, "--until-caught-up").awaitSuccess();
        assertThat(target.sql().value("SELECT due FROM t WHERE id = 2")).isNotEqualTo("2027-01-02");

        Run verify = build.start("verify", "-c", file, target.toString());

        assertThat(verify.awaitExit()).as(verify::stdout).isEqualTo(1);
        assertThat(verify.lines()).as(verify::toString).hasSize(3).contains("  different id=2 in due");
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void valuesThatPrintAlikeAreToldApart(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source, source.server())) {
            mirrors.mirror("""
                    CREATE TABLE t (id INT PRIMARY KEY, d DOUBLE, f FLOAT, s SET('a', 'b'));
                    INSERT INTO t VALUES (1, -1.7976931348623157e308, 0.1, 'a,b'), (2, -1.234567890123457e-100, 1, 'a,b'),
                      (3, -1.2345678901234567e-100, NULL, '')""");
            mirrors.mysql.sql().execute("UPDATE t SET d = -1.2345678901234567e-100 WHERE id = 2");
            mirrors.postgres.sql().execute("UPDATE t SET s = ARRAY['a,b'] WHERE id = 2");

            for (SqlTarget target : mirrors.both) {
                assertThat(mirrors.tailrace.finish("verify", target.toString()).lines())
                        .hasSize(3)
                        .contains("  different id=2 in " + (target.isPostgres() ? "s" : "d"));
            }
        }
    }

    @OnServers(MARIADB)
    void aCutoverWaitsAndVerifiesAndLetsTheMirrorNumberItsRows(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror("""
                    CREATE TABLE small (id INT AUTO_INCREMENT PRIMARY KEY, n INT);
                    CREATE TABLE large (n INT PRIMARY KEY, id BIGINT UNSIGNED AUTO_INCREMENT UNIQUE) AUTO_INCREMENT = 500;
                    INSERT INTO small (n) VALUES (1), (2), (3); DELETE FROM small WHERE n = 3""");
            source.execute("ALTER TABLE small ADD late INT DEFAULT 4");
            assertThat(mirrors.tailrace
                            .finish("verify", "postgres", "--patience", "0")
                            .stdout())
                    .contains(".small: unsettled (DDL", ".large: equal");

            Run running = mirrors.tailrace.follow();
            for (SqlTarget target : mirrors.both) {
                assertThat(mirrors.tailrace
                                .finish("cutover", target.toString())
                                .awaitSuccess()
                                .stdout())
                        .endsWith("ready for writes\n");
            }
            running.terminate();

            for (SqlTarget target : mirrors.both) {
                target.sql().execute("INSERT INTO small (n) VALUES (9); INSERT INTO large (n) VALUES (9)");
                assertThat(target.sql().column("SELECT id FROM small WHERE n = 9 UNION ALL SELECT id FROM large"))
                        .containsExactly("4", "500");
            }
            mirrors.postgres.sql().execute("ALTER TABLE small DROP late; DROP TABLE large");
            Run refused = mirrors.tailrace.finish("cutover", "postgres", "--patience", "0");
            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.stdout() + refused.stderr()).doesNotContain("ready for writes");
            assertThat(mirrors.tailrace.finish("verify", "postgres", "--repair").stdout())
                    .contains("lacks the columns late", "no such table", "extra id=4", "cannot repair")
                    .doesNotContain("repairing");
        }
    }
}
