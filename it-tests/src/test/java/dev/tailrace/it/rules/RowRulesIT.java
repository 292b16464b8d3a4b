package dev.tailrace.it.rules;

import static dev.tailrace.it.rules.Ruled.configure;
import static dev.tailrace.it.rules.Ruled.rows;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** Rows and operations are left out. ConditionsIT holds the conditions themselves to the server's. */
class RowRulesIT {
    private static final String PAID = "{ table = \"#.t\", where = \"status = 'paid'\" }";

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnServers(MARIADB)
    void anUpdateThatCrossesTheFilterComesOrGoesAndIndexesStay(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, status TEXT)",
                "CREATE TABLE log (id INT)",
                "INSERT INTO log VALUES (0)",
                "CREATE TABLE visits (id INT PRIMARY KEY, n INT, seen INT)");
        Run copy = configure(tailrace, database, PAID + """
                        , { table = "#.log", operations = [INSERT], snapshot = false }
                        { table = "#.visits", drop = [seen], skip-unchanged = true }""", "sinks.out.start = snapshot")
                .catchUp();
        database.execute(
                "INSERT INTO t VALUES (1, 'new'), (2, 'paid'), (3, NULL)",
                "UPDATE t SET status = IF(id = 1, 'paid', 'Paid')",
                "DELETE FROM t",
                "INSERT INTO log VALUES (1)",
                "DELETE FROM log WHERE id = 1",
                "TRUNCATE log",
                "INSERT INTO visits VALUES (1, 0, 0)",
                "UPDATE visits SET seen = 1",
                "UPDATE visits SET n = 1, seen = 2");

        Run run = tailrace.catchUp();

        assertThat(copy.stdout()).contains("visits").doesNotContain("\"log\"");
        assertThat(rows(run))
                .containsExactly(
                        "INSERT t {id:2,status:paid}",
                        "INSERT t {id:1,status:paid}",
                        "DELETE t {id:2,status:paid}",
                        "DELETE t {id:1,status:paid}",
                        "INSERT log {id:1}",
                        "INSERT visits {id:1,n:0}",
                        "UPDATE visits {id:1,n:0} {id:1,n:1}");
        assertThat(run.events().stream().map(event -> event.get("index") + " " + event.get("last")))
                .containsExactly("1 true", "0 false", "1 true", "0 true", "0 true", "0 true", "0 true");
    }

    @OnServers(MARIADB)
    void aPartialImageThatCannotBeJudgedStopsTheSink(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, status TEXT, n INT)", "INSERT INTO t VALUES (1, 'new', 0)");
        configure(tailrace, database, PAID).catchUp();
        database.execute("SET binlog_row_image = MINIMAL", "UPDATE t SET n = 1");

        Run run = tailrace.startCatchingUp();

        assertThat(run.awaitExit()).isEqualTo(1);
        assertThat(run.stderr()).contains("lacks a column that a rule's 'where' reads", "binlog_row_image = FULL");
        assertThat(run.stdout()).isEmpty();

        Run keyed =
                configure(tailrace, database, "{ table = \"#.t\", key = [n] }").startCatchingUp();
        assertThat(keyed.awaitExit()).isEqualTo(1);
        assertThat(keyed.stderr()).contains("lacks n, which is in a rule's 'key'");
    }

    /** An update that the sink never hears of must not take its row out of the copy. */
    @OnServers(MARIADB)
    void aCopyUnderLoadReplaysToWhatTheServersWhereSelects(Database database) {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, seen INT)",
                "INSERT INTO t SELECT seq, seq % 3, 0 FROM seq_1_to_3000");
        Run run = configure(
                        tailrace,
                        database,
                        "{ table = \"#.t\", where = \"n <> 1\", drop = [seen], skip-unchanged = true }",
                        "sinks.out { start = snapshot, snapshot-rows-per-second = 2000 }")
                .follow()
                .awaitLog("event=started");
        Random random = new Random(1);
        run.await("the copy's end", () -> {
            database.execute("UPDATE t SET seen = seen + 1");
            database.execute("UPDATE t SET n = (n + 1) % 3 WHERE id % 500 = " + random.nextInt(500));
            return run.stdout().contains("SNAPSHOT_END");
        });
        run.terminate();

        Set<String> copy = new HashSet<>();
        Map<Integer, Integer> byId = new TreeMap<>();
        for (JsonNode row : Stream.concat(run.rows().stream(), tailrace.catchUp().rows().stream())
                .toList()) {
            byId.remove(row.at("/before/id").asInt());
            if (!row.get("after").isNull()) {
                byId.put(row.at("/after/id").asInt(), row.at("/after/n").asInt());
            }
        }
        byId.forEach((id, n) -> copy.add(id + "=" + n));
        assertThat(copy).isEqualTo(new HashSet<>(database.column("SELECT CONCAT(id, '=', n) FROM t WHERE n <> 1")));
    }
}
