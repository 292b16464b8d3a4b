package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;

/** What is in the target before the mirror is, and what {@code tailrace check} says of it. */
class SqlExistingTablesIT {
    @OnServers(MARIADB)
    void checkNamesEachObstacleAndTheUsersTablesAreNeverDroppedOrEmptied(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute(
                    "CREATE TABLE roomy (id INT PRIMARY KEY, t VARCHAR(9), KEY (t)); INSERT INTO roomy VALUES (1, 'a'), (2, 'b')",
                    "CREATE TABLE narrow (id INT PRIMARY KEY, n BIGINT); CREATE TABLE filled (id INT PRIMARY KEY)");
            mirrors.postgres
                    .sql()
                    .execute("CREATE SCHEMA copy AUTHORIZATION " + Postgres.USER, "SET ROLE " + Postgres.USER);
            mirrors.both.forEach(
                    target -> target.sql()
                            .execute(
                                    "CREATE TABLE roomy (mine INT DEFAULT 5, t VARCHAR(20)"
                                            + (target.isPostgres() ? "" : " CHARSET utf8mb4")
                                            + ", id BIGINT PRIMARY KEY)",
                                    "CREATE TABLE narrow (id INT PRIMARY KEY, n INT); CREATE TABLE filled (id INT PRIMARY KEY); INSERT INTO filled VALUES (9)"));

            Run check = mirrors.tailrace.finish("check");
            assertThat(check.awaitExit()).isEqualTo(1);
            for (SqlTarget target : mirrors.both) {
                assertThat(check.stdout().replaceAll("\\s+", " "))
                        .contains(
                                target.schema() + ".narrow in the target has n as int",
                                target.schema() + ".filled in the target has rows")
                        .doesNotContain("roomy");
                assertThat(target.tables()).containsExactlyInAnyOrder("roomy", "narrow", "filled");
            }
            mirrors.configure("exclude = [\"DB.narrow\"]");
            assertThat(mirrors.failure()).contains("filled in the target has rows that Tailrace did not write");

            mirrors.configure("exclude = [\"DB.narrow\", \"DB.filled\"]").catchUp();
            mirrors.both.forEach(target -> target.sql().execute("UPDATE roomy SET mine = 6 WHERE id = 1"));
            source.execute(
                    "UPDATE roomy SET t = 'c' WHERE id = 1; ALTER TABLE roomy ADD n INT DEFAULT 7; DROP TABLE roomy");
            mirrors.tailrace.catchUp();

            for (SqlTarget target : mirrors.both) {
                assertThat(target.sql().column("SELECT CONCAT(id, t, mine, n) FROM roomy"))
                        .containsExactlyInAnyOrder("1c67", "2b57");
                assertThat(target.sql().column("SELECT id FROM filled")).containsExactly("9");
            }
        }
    }

    @OnServers(MARIADB)
    void twoTablesCannotShareATargetAndTheAccountNeedsItsRights(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute("CREATE TABLE a (id INT); CREATE TABLE b (id INT)");
            mirrors.configure("}\nsinks.postgres.target = \"copy.one\"\nsinks.mysql { target = \"forbidden.{table}\"");

            assertThat(mirrors.tailrace.finish("check").stdout().replaceAll("\\s+", " "))
                    .contains(
                            "would be copy.one in the target",
                            "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX, DROP ON `forbidden`.*");
            assertThat(mirrors.failure()).contains("would be copy.one in the target");
        }
    }

    @OnServers(MARIADB)
    void withoutACopyATableIsMadeAtItsFirstRowAndAKeyMayComeTwice(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute(
                    "CREATE TABLE log (id INT PRIMARY KEY, t CHAR(1), KEY (t)); INSERT INTO log VALUES (1, 'a')");
            mirrors.configure("rules = [{ table = \"DB.log\", operations = [insert], snapshot = false }]")
                    .catchUp();
            source.execute("INSERT INTO log VALUES (2, 'b'); DELETE FROM log; INSERT INTO log VALUES (2, 'c')");
            mirrors.tailrace.catchUp();

            mirrors.both.forEach(target -> assertThat(target.sql().column("SELECT CONCAT(id, t) FROM log"))
                    .containsExactly("2c"));
            assertThat(mirrors.postgres.sql().column("SELECT indexdef FROM pg_indexes WHERE tablename = 'log'"))
                    .anyMatch(index -> index.endsWith("(t)"));
            assertThat(mirrors.mysql.sql().rows("SHOW INDEX FROM log"))
                    .anyMatch(index -> "t".equals(index.get("Column_name")));
        }
    }

    @OnServers(MARIADB)
    void columnsThatOnlyTheTargetHasKeepTheirValuesThroughANewTypeAndANewRule(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute(
                    "CREATE TABLE ours (id INT PRIMARY KEY, a DECIMAL(5,2), gone INT, back INT); INSERT INTO ours VALUES (1, 1.5, 7, 8)",
                    "CREATE TABLE theirs (id INT PRIMARY KEY, secret INT); INSERT INTO theirs VALUES (1, 42)");
            createInTargets(mirrors, "CREATE TABLE theirs (id INT PRIMARY KEY, secret INT, mine INT)");
            mirrors.configure("keep-dropped = true").catchUp();
            mirrors.both.forEach(target -> target.sql()
                    .execute(
                            "ALTER TABLE ours ADD mine INT NOT NULL DEFAULT 5, ADD twice INT GENERATED ALWAYS AS (2 * mine) STORED",
                            "UPDATE ours SET mine = 6; UPDATE theirs SET mine = 6"));

            source.execute(
                    "ALTER TABLE ours DROP gone, DROP back",
                    "ALTER TABLE ours MODIFY id BIGINT, MODIFY a DECIMAL(5,1), ADD back INT; INSERT INTO ours VALUES (2, 2, 9)");
            mirrors.configure("keep-dropped = true, rules = [{ table = \"DB.theirs\", drop = [secret] }]")
                    .catchUp();

            for (SqlTarget target : mirrors.both) {
                assertThat(
                                target.sql()
                                        .column(
                                                "SELECT CONCAT_WS(' ', id, a, gone, back_dropped_1, back, mine, twice) FROM ours"))
                        .containsExactlyInAnyOrder("1 1.5 7 8 6 12", "2 2.0 9 5 10");
                assertThat(target.sql().column("SELECT CONCAT_WS(' ', id, secret, mine) FROM theirs"))
                        .containsExactly("1 6");
                assertThat(target.tables()).containsExactlyInAnyOrder("ours", "theirs");
            }
        }
    }

    /** Such tables come from a dump of the source's schema. */
    @OnServers(MARIADB)
    void noForeignKeyOrAutomaticTimeOfTheTargetActsOnTheMirrorsWrites(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            String parent = "CREATE TABLE p (id INT PRIMARY KEY, n INT)";
            String child = "CREATE TABLE c (id INT PRIMARY KEY, p INT, t TIMESTAMP NULL ON UPDATE CURRENT_TIMESTAMP,"
                    + " FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE)";
            source.execute(
                    parent,
                    child,
                    "INSERT INTO p VALUES (1, 1), (2, 2); INSERT INTO c VALUES (1, 1, '2020-01-01'), (2, 2, '2020-01-01')");
            createInTargets(mirrors, parent);
            mirrors.mysql.sql().execute(child);
            mirrors.postgres.sql().execute("CREATE TABLE notes (p INT REFERENCES p ON DELETE CASCADE)");
            String refusal = "DROP CONSTRAINT \"notes_p_fkey\"";
            assertThat(mirrors.tailrace.finish("check").stdout().replaceAll("\\s+", " "))
                    .contains(refusal);
            mirrors.postgres.sql().execute("DROP TABLE notes");
            mirrors.tailrace.catchUp();

            mirrors.postgres
                    .sql()
                    .execute("CREATE TABLE notes (p INT REFERENCES p ON DELETE CASCADE); INSERT INTO notes VALUES (1)");
            source.execute(
                    "UPDATE p SET n = 5 WHERE id = 1; UPDATE p SET id = 3 WHERE id = 2; ALTER TABLE c ADD b TEXT NOT NULL");
            assertThat(mirrors.failure().replace("\\\"", "\"")).contains(refusal);
            assertThat(mirrors.postgres.sql().column("TABLE notes")).containsExactly("1");
            mirrors.postgres.sql().execute("DROP TABLE notes");
            mirrors.mirror("DO 0");
        }
    }

    private static void createInTargets(SqlMirrors mirrors, String statement) {
        mirrors.postgres
                .sql()
                .execute("CREATE SCHEMA copy AUTHORIZATION " + Postgres.USER, "SET ROLE " + Postgres.USER);
        mirrors.both.forEach(target -> target.sql().execute(statement));
    }
}
