package dev.tailrace.it.log;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static dev.tailrace.it.server.ServerKind.MYSQL_9;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class CascadesIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers({MARIADB, MYSQL_8_4, MYSQL_9})
    void aChangeNamesTheTablesThatItsKeysOfThatTimeReachUnlessTheServerLogsTheirRows(Database database) {
        database.execute(
                "CREATE TABLE p (id INT PRIMARY KEY, n INT)",
                "CREATE TABLE hidden (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES p (id) ON DELETE CASCADE)",
                "CREATE TABLE deep (id INT, CONSTRAINT k FOREIGN KEY (id) REFERENCES hidden (id) ON DELETE SET NULL)",
                "CREATE TABLE later (id INT)",
                "INSERT INTO p (id) VALUES (1), (2), (3), (4), (5); INSERT INTO hidden VALUES (1); INSERT INTO deep VALUES (1)");
        tailrace.configure(database, "sinks.out.exclude = [\"*.hidden\"]").catchUp();

        database.execute(
                "INSERT INTO later VALUES (2)",
                "DELETE FROM p WHERE id = 1",
                "UPDATE p SET id = 13 WHERE id = 3",
                "ALTER TABLE later ADD FOREIGN KEY (id) REFERENCES p (id) ON UPDATE CASCADE",
                "UPDATE p SET n = 1 WHERE id = 2",
                "UPDATE p SET id = 12 WHERE id = 2",
                "SET foreign_key_checks = 0; DELETE FROM p WHERE id = 4; SET foreign_key_checks = 1",
                "REPLACE INTO p VALUES (5, 5)",
                "ALTER TABLE deep DROP FOREIGN KEY k",
                "DELETE FROM p WHERE id = 5");

        List<String> changes = tailrace.catchUp().events().stream()
                .filter(event -> event.has("before"))
                .map(event -> spell(event).replace(database.name() + ".", ""))
                .toList();
        if (database.server().kind() == MYSQL_9) {
            assertThat(changes).contains("UPDATE deep", "UPDATE later").noneMatch(change -> change.contains("["));
        } else {
            assertThat(changes)
                    .containsExactly(
                            "INSERT later",
                            "DELETE p[\"deep\"]",
                            "UPDATE p",
                            "UPDATE p",
                            "UPDATE p[\"later\"]",
                            "DELETE p",
                            "DELETE p[\"deep\"]",
                            "INSERT p",
                            "DELETE p");
        }
    }

    @OnServers({MARIADB, MYSQL_8_4})
    void theServerIsAskedForKeysThatTheLogLeavesOpen(Database database) {
        database.execute("CREATE TABLE p (id INT PRIMARY KEY)", "CREATE TABLE u (id INT)");
        tailrace.configure(database).catchUp();

        database.execute(
                "CREATE TABLE c (id INT REFERENCES p (id) ON DELETE CASCADE)",
                "INSERT INTO p VALUES (1); INSERT INTO u VALUES (1); DELETE FROM u; DELETE FROM p",
                "ALTER TABLE c ADD n INT",
                "ALTER TABLE c DROP n");

        // Only MariaDB makes a key of a column's own REFERENCES.
        String reached = database.server().kind() == MARIADB ? "[\"" + database.name() + ".c\"]" : "";
        assertThat(tailrace.catchUp().events().stream()
                        .map(CascadesIT::spell)
                        .filter(change -> change.startsWith("DELETE")))
                .containsExactly("DELETE u", "DELETE p" + reached);
    }

    private static String spell(JsonNode event) {
        return event.get("type").asText() + " " + event.get("table").asText() + event.path("cascades");
    }
}
