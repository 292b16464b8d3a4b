package dev.tailrace.it.snapshot;

import static dev.tailrace.it.server.ServerKind.MYSQL_8_4;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

/** After DDL that was not logged, the copy of an idle table equals the server's SELECT. */
class SnapshotDefinitionsIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    @InLongRound(MYSQL_8_4)
    void aChangeBeforeTheCopyIsSeen(Database database) {
        List<String> changes = List.of(
                "MODIFY debit INT AFTER word",
                "CHANGE debit euros INT",
                "MODIFY debit INT UNSIGNED; UPDATE # SET debit = 3000000000",
                "MODIFY state ENUM('new', 'void', 'paid')",
                "MODIFY state ENUM('paid', 'new')",
                "MODIFY word VARCHAR(9) CHARSET utf8mb4",
                "MODIFY debit VARCHAR(9)",
                "ADD more INT DEFAULT 5",
                "DROP PRIMARY KEY, ADD PRIMARY KEY (word(2))");
        for (int i = 0; i < changes.size(); i++) {
            database.execute(
                    "CREATE TABLE t" + i + " (id INT PRIMARY KEY, debit INT, state ENUM('new', 'paid'),"
                            + " word VARCHAR(9) CHARSET latin1)",
                    "INSERT INTO t" + i + " VALUES (1, 100, 'paid', 'Zoë')");
        }
        database.execute("CREATE TABLE keyed (id INT) SELECT 1 id");
        tailrace.configure(database).catchUp();
        database.execute("SET sql_log_bin = 0", "ALTER TABLE keyed ADD PRIMARY KEY (id)");
        for (int i = 0; i < changes.size(); i++) {
            database.execute(("ALTER TABLE # " + changes.get(i)).replace("#", "t" + i));
        }

        tailrace.start("snapshot", "-c", "tailrace.conf", "out").awaitSuccess();
        List<JsonNode> rows = tailrace.catchUp().rows();

        assertThat(rows).hasSize(changes.size() + 1);
        for (JsonNode row : rows) {
            String table = row.get("table").asText();
            assertThat(row.get("after").properties().stream()
                            .map(field ->
                                    field.getKey() + "=" + field.getValue().asText()))
                    .as(table)
                    .containsExactlyElementsOf(database.rows("SELECT * FROM " + table).get(0).entrySet().stream()
                            .map(Object::toString)
                            .toList());
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aChangeDuringTheCopyStartsItOverButResumingDoesNot(Database database) {
        Items.create(database, "items");
        List<JsonNode> events;
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(10);
            database.execute("SET sql_log_bin = 0", "ALTER TABLE items CHANGE a renamed INT");
            int withNewName = 0;
            while (withNewName < 600) {
                withNewName += run.next().path("after").has("renamed") ? 1 : 0;
            }
            Await.until("the checkpoint", () -> StoredCopy.rows(tailrace, database, "items") >= 500);
            assertThat(run.stderr()).contains("event=snapshot_restarted");
            events = run.kill();
        }

        List<JsonNode> resumed = tailrace.catchUp().events();

        assertThat(resumed).hasSizeLessThanOrEqualTo(Items.ROWS - 500);
        events.addAll(resumed);
        events.removeIf(event -> event.path("after").has("a"));
        Replay.of(events).assertEquals(database, "items");
    }

    @OnServers(ServerKind.MARIADB)
    void aNewCollationOfTheKeyDuringTheCopyLosesNoRow(Database database) {
        database.execute(
                "SET sql_log_bin = 0",
                "CREATE TABLE t (id VARCHAR(9) COLLATE utf8mb4_bin PRIMARY KEY, padding TEXT)",
                "INSERT INTO t SELECT CONCAT(IF(seq > 1490, 'a', 'B'), seq), REPEAT('x', 6000) FROM seq_1_to_1500");
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(10);
            database.execute("ALTER TABLE t MODIFY id VARCHAR(9) COLLATE utf8mb4_general_ci");

            Replay.of(run.finish()).assertEquals(database, "t");
        }
    }
}
