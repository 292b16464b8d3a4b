package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Postgres;
import dev.tailrace.it.server.Server;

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
    void eachSourceHasItsOwnCheckpointAndCannotHaveAnothersTable(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            source.execute("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
            String server = "{ host = \"%s\", port = %d, user = %s, password = \"%s\", tls.mode = disabled }"
                    .formatted(Ports.HOST, source.server().port(), Server.USER, Server.PASSWORD);
            String start = "sources { eu %s, us %1$s }, state-dir = state, sinks.both { %s, include = [\"%s.*\"]\n"
                    .formatted(server, mirrors.postgres.sinkKeys(), source.name());
            mirrors.tailrace.configure(start + "}");
            assertThat(mirrors.failure()).contains("a table of the mirror 'both/", "would be copy.t in the target");

            mirrors.tailrace
                    .configure(start + "target = \"{source}.{table}\" }")
                    .catchUp();

            assertThat(mirrors.postgres.sql().column("TABLE eu.t UNION ALL TABLE us.t"))
                    .containsExactly("1", "1");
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
}
