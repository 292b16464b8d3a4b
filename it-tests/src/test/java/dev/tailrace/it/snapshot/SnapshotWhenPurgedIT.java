package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.log.Changes;
import dev.tailrace.it.mirror.SqlTarget;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;

class SnapshotWhenPurgedIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @AutoClose
    final Tailrace masking = new Tailrace();

    @OnEachFlavour
    @InLongRound(ServerKind.MYSQL_8_4)
    void sinksStartOverOnceUnlessASnapshotWouldLeakOrLeaveAMirrorWrong(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase();
                SqlTarget mirror = SqlTarget.in(Servers.shared(ServerKind.MARIADB))) {
            database.execute("CREATE TABLE t (id INT PRIMARY KEY, v INT)", "INSERT INTO t VALUES (1, 1), (2, 2)");
            String option = "sinks.out.snapshot-when-purged = true";
            tailrace.configure(
                            database,
                            option,
                            "sinks.copy { %s, include = \"%s.*\", snapshot-when-purged = true }"
                                    .formatted(mirror.sinkKeys(), database.name()))
                    .catchUp();
            masking.configure(database, option, "sinks.out.rules = [{ table = \"*.t\", drop = [v] }]")
                    .catchUp();
            database.execute("DELETE FROM t WHERE id = 1", "ALTER TABLE t ADD w INT DEFAULT 7 FIRST");
            Changes.purgeAll(server);

            assertThat(tailrace.finish("check").awaitSuccess().stdout()).contains("WARN  position");
            Run again = tailrace.catchUp();
            assertThat(again.stderr()).contains("event=starting_over sink=out", "event=starting_over sink=copy");
            assertThat(rowsOf(again)).containsExactly("SNAPSHOT {\"w\":7,\"id\":2,\"v\":2}");
            mirror.assertMirrors(database);

            database.execute("INSERT INTO t VALUES (3, 3, 3)");
            assertThat(rowsOf(tailrace.catchUp())).containsExactly("INSERT {\"w\":3,\"id\":3,\"v\":3}");
            mirror.assertMirrors(database);

            Run stopped = masking.startCatchingUp();
            assertThat(stopped.awaitExit()).isEqualTo(1);
            assertThat(stopped.stderr()).contains("has purged", "may have renamed what its rules protect");

            database.execute("RENAME TABLE t TO u");
            Changes.purgeAll(server);

            String gone = "no longer shows " + database.name() + ".t,";
            Run check = tailrace.finish("check");
            assertThat(check.stdout().replaceAll("\\s+", " ")).contains(gone);
            Run halted = tailrace.startCatchingUp();
            assertThat(halted.awaitExit()).isEqualTo(1);
            assertThat(halted.stderr()).contains(gone).doesNotContain("event=starting_over sink=copy");
        }
    }

    private static List<String> rowsOf(Run run) {
        return run.rows().stream()
                .map(row -> row.get("type").asText() + " " + row.get("after"))
                .toList();
    }
}
