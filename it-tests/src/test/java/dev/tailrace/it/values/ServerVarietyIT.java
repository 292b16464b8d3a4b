package dev.tailrace.it.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;

/** What only some servers log. */
class ServerVarietyIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers({ServerKind.MARIADB, ServerKind.MYSQL_8_4})
    @InLongRound(ServerKind.MYSQL_8_4)
    void aCollationOfTheServersOwnIsLearnedFromIt(ServerKind kind) throws IOException {
        Path charsets = Scratch.folder("charsets");
        // Both ids lie among MariaDB's for latin1, and MySQL's is one of them.
        Files.writeString(charsets.resolve("Index.xml"), """
                <charsets><charset name="utf8mb4"><collation name="utf8mb4_own_ci" id="%d">
                <rules><reset>a</reset><i>b</i></rules>
                </collation></charset></charsets>
                """.formatted(kind.isMariaDb() ? 1029 : 1032));
        try (Server server = Servers.startLocally(
                kind, Scratch.folder("own"), "--character-sets-dir=" + charsets, "--binlog-row-metadata=FULL")) {
            tailrace.configure(server, "sinks.out { type = stdout, include = [\"own.*\"] }")
                    .catchUp();

            server.execute(
                    "SET collation_server = utf8mb4_own_ci, collation_connection = utf8mb4_own_ci",
                    "CREATE DATABASE own",
                    "CREATE TABLE own.t (id INT PRIMARY KEY, v VARCHAR(9))",
                    "INSERT INTO own.t VALUES (1, 'é水')");

            assertThat(tailrace.catchUp().rows().get(0).at("/after/v").asText()).isEqualTo("é水");
        }
    }

    @OnServers(ServerKind.MARIADB_11_8)
    void updatesAreWholeUnderFullNodup(Database database) {
        Ledger ledger = new Ledger(database);
        tailrace.configure(database).catchUp();
        ledger.rowImage("FULL_NODUP");

        ledger.withEachMetadata(prefix -> {
            String table = prefix + "t";
            ledger.create(
                    table,
                    "a INT, b TEXT, c INT DEFAULT 5, g INT AS (a + 1) STORED, t DATETIME(6) ON UPDATE NOW(6)",
                    "");
            database.execute("CREATE TRIGGER " + table + " BEFORE UPDATE ON " + table
                    + " FOR EACH ROW SET NEW.c = IF(NEW.a = 3, 0, NEW.c)");
            ledger.change(
                    table,
                    "INSERT INTO " + table + " (a, b) VALUES (1, 'x'), (2, NULL)",
                    "UPDATE " + table + " SET a = a + 1",
                    "UPDATE " + table + " SET b = IF(b IS NULL, 'y', NULL)",
                    "UPDATE " + table + " SET a = 7, b = 'z', c = 9",
                    "DELETE FROM " + table);
        });

        ledger.assertMatches(tailrace.catchUp().rows());
    }
}
