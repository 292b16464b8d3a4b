package dev.tailrace.it.sql;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.OnServers;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.server.Database;
import java.util.List;

/** What a rule keeps out is nowhere in a mirror, also if the rule came later. */
class SqlRulesIT {
    private static final String RULES = """
            keep-dropped = true, hash-key = "0123456789abcdef0123456789abcdef"
            rules = [{ table = "DB.people", drop = [ssn, "?pin"], hash = [mail, "?code"], blank = [phone, "?fax"]
                       truncate { bio = 3, "?motto" = 3 }, where = "id <> 2" }]""";

    @OnServers(MARIADB)
    void aChangedRuleHasItsTableCopiedAgainAndNoDefaultGetsPastIt(Database source) {
        try (SqlMirrors mirrors = new SqlMirrors(source)) {
            mirrors.mirror(
                    "CREATE TABLE people (id INT PRIMARY KEY, name TEXT, ssn TEXT, mail VARCHAR(20) DEFAULT 'secret',"
                            + " phone VARCHAR(9) DEFAULT 'secret', bio VARCHAR(20) DEFAULT 'bioSecret')",
                    "INSERT INTO people (id, name, ssn) VALUES (1, 'ann', 'secret'), (2, 'secret', '')",
                    "CREATE TABLE other (id INT PRIMARY KEY)");
            List.of("people", "other").forEach(mirrors::plantRow);
            mirrors.configure(RULES).catchUp();
            mirrors.assertNotCopied("other");
            assertPeople(mirrors, "1 ann 64 bio");

            source.execute("ALTER TABLE people ADD pin CHAR(6) DEFAULT 'secret', ADD code CHAR(6) DEFAULT 'secret',"
                    + " ADD fax CHAR(6) DEFAULT 'secret', ADD motto CHAR(9) DEFAULT 'motSecret'");
            mirrors.tailrace.catchUp();
            assertPeople(mirrors, "1 ann 64 bio");
            source.execute("SET binlog_row_image = MINIMAL; INSERT INTO people (id, name) VALUES (3, 'cy')");
            mirrors.tailrace.catchUp();
            assertPeople(mirrors, "1 ann 64 bio", "3 cy 64 bio");
            mirrors.both.forEach(
                    target -> assertThat(target.sql().column("SELECT CONCAT(LENGTH(code), motto) FROM people"))
                            .containsExactly("64mot", "64mot"));

            mirrors.configure().catchUp();
            mirrors.assertEqual();
        }
    }

    private static void assertPeople(SqlMirrors mirrors, String... people) {
        for (SqlTarget target : mirrors.both) {
            assertThat(target.tables()).containsExactlyInAnyOrder("people", "other");
            assertThat(target.sql().rows("SELECT * FROM people").toString()).doesNotContainIgnoringCase("secret");
            assertThat(target.sql().column("SELECT CONCAT_WS(' ', id, name, LENGTH(mail), phone, bio) FROM people"))
                    .containsExactlyInAnyOrder(people);
        }
    }
}
