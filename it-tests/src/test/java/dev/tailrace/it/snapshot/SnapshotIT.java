package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** What a snapshot copies, and how it resumes. */
class SnapshotIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void everyRowComesOnceWhateverItsKey(Database database) {
        // Each key is given by its columns, then their values in row number n.
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("k BIGINT UNSIGNED, PRIMARY KEY (k)", "18446744073709551615 - n");
        keys.put("k VARCHAR(20), PRIMARY KEY (k)", "CONCAT(ELT(1 + n % 5, 'a', 'B', 'É', '\\\\''', '😀'), n)");
        keys.put(
                "k VARCHAR(20) CHARSET latin1 COLLATE latin1_german2_ci, PRIMARY KEY (k)",
                "CONCAT(ELT(1 + n % 3, 'ä', 'Af', 'ß'), n)");
        keys.put("k VARCHAR(20) CHARSET utf16, PRIMARY KEY (k)", "CONCAT(ELT(1 + n % 2, 'x', 'Y'), n)");
        keys.put("k BINARY(16), PRIMARY KEY (k)", "UNHEX(MD5(n))");
        keys.put("k TEXT, PRIMARY KEY (k(8))", "CONCAT(n, ' and more than the prefix')");
        keys.put("j ENUM('z', 'b', 'a'), k INT, PRIMARY KEY (j, k DESC)", "1 + n % 3, n - 200");
        keys.put("j SET('z', 'b', 'a'), k BIT(64), PRIMARY KEY (j, k)", "n % 8, ~n");
        keys.put("j FLOAT, k DECIMAL(40, 20), PRIMARY KEY (j, k)", "n % 7 / 3, 1 + n * 0.00000000000000000001");
        keys.put(
                "j TIME(1), k TIMESTAMP(6), PRIMARY KEY (j, k)",
                "SEC_TO_TIME(n % 7 - 3.5), '2026-03-29' + INTERVAL n MICROSECOND");
        keys.put("j YEAR, k DATETIME, PRIMARY KEY (j, k)", "IF(n % 9, 0, 2000), '1000-01-01' + INTERVAL n DAY");
        keys.put("j INT UNIQUE, k INT NOT NULL UNIQUE", "NULL, -n");
        if (database.server().kind().isMariaDb()) {
            keys.put(
                    "k UUID PRIMARY KEY",
                    "IF(n % 2, UUID(), CONCAT(LEFT(MD5(n), 12), '4000', '8000', RIGHT(MD5(n), 12)))");
            keys.put("k INET6 PRIMARY KEY", "UNHEX(MD5(n))");
        }
        int rows = 400;
        List<String> definitions = List.copyOf(keys.keySet());
        for (int i = 0; i < keys.size(); i++) {
            database.execute(
                    "CREATE TABLE t" + i + " (n INT, " + definitions.get(i) + ")",
                    "INSERT INTO t" + i + " SELECT n, " + keys.get(definitions.get(i)) + " FROM "
                            + Items.numbers(rows));
        }

        List<JsonNode> events =
                tailrace.configure(database, Items.START).catchUp().rows();

        for (int i = 0; i < keys.size(); i++) {
            String table = "t" + i;
            assertThat(events.stream()
                            .filter(event -> event.get("table").asText().equals(table))
                            .map(event -> event.at("/after/n").asInt())
                            .sorted())
                    .as(definitions.get(i))
                    .containsExactlyElementsOf(IntStream.range(0, rows).boxed().toList());
        }
    }

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void afterKill9ItResumesInsideTheTable(Database database) {
        Items.create(database, "items");
        List<JsonNode> events;
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(1100);
            Await.until("the checkpoint", () -> StoredCopy.rows(tailrace, database, "items") >= 1000);
            events = run.kill();
        }
        database.execute(
                "SET binlog_row_image = MINIMAL",
                "UPDATE items SET id = 5 WHERE id = 14900",
                "DELETE FROM items WHERE id % 700 = 0");

        List<JsonNode> resumed = tailrace.catchUp().events();
        assertThat(Replay.snapshotRows(resumed)).isLessThanOrEqualTo(Items.ROWS - 1000);
        events.addAll(resumed);
        Replay.of(events).assertEquals(database, "items");
        assertThat(tailrace.catchUp().events()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void onlyTablesThatAreNewToTheSinkOrAskedForAreCopied(Database database) {
        for (String table : List.of("a", "b", "c")) {
            database.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY) SELECT 1 id");
        }
        database.execute("CREATE VIEW v AS SELECT * FROM a");
        assertThat(copied(tailrace.configure(database, Items.START, "sinks.out.exclude = [\"*.b\"]")
                        .catchUp()))
                .containsExactly("a", "c");

        database.execute("CREATE TABLE streamed (keyless INT) SELECT 1 keyless", "RENAME TABLE a TO renamed");
        assertThat(copied(tailrace.configure(database, "sinks.out.exclude = [\"*.c\"]")
                        .catchUp()))
                .containsExactly("b");

        Run run = tailrace.configure(database).follow().awaitLog("event=snapshot_finished");
        tailrace.start("snapshot", "-c", "tailrace.conf", "out", "*.ren*").awaitSuccess();
        run.awaitRows(2);
        run.terminate();
        assertThat(copied(run)).containsExactly("c", "renamed");
        assertThat(tailrace.catchUp().events()).isEmpty();
    }

    @OnServers(ServerKind.MARIADB)
    void rowsThatArriveFromAnExcludedTableAreCopied(Database database) {
        database.execute(
                "CREATE TABLE parted (id INT PRIMARY KEY) PARTITION BY HASH (id) PARTITIONS 1",
                "CREATE TABLE hidden1 (id INT PRIMARY KEY) SELECT 1 id",
                "CREATE TABLE hidden2 (id INT PRIMARY KEY) SELECT 2 id");
        tailrace.configure(database, Items.START, "sinks.out.exclude = [\"*.hidden*\"]")
                .catchUp();
        database.execute(
                "ALTER TABLE parted EXCHANGE PARTITION p0 WITH TABLE hidden1", "RENAME TABLE hidden2 TO shown");

        assertThat(copied(tailrace.catchUp())).containsExactly("parted", "shown");
    }

    @OnServers(ServerKind.MARIADB)
    void rowsThatAreSuddenlyWideNeedLittleMemory(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, body LONGTEXT)",
                "SET sql_log_bin = 0",
                "INSERT INTO t SELECT seq, REPEAT('x', IF(seq > 2000, 1000000, 1)) FROM seq_1_to_2100");
        tailrace.environment("JAVA_TOOL_OPTIONS", "-Xmx64m").configure(database, Items.START);
        assertThat(tailrace.catchUp().lines().size()).as("rows and two markers").isEqualTo(2102);
    }

    private static List<String> copied(Run run) {
        return run.events().stream()
                .filter(Replay::isSnapshot)
                .map(event -> event.get("table").asText())
                .toList();
    }
}
