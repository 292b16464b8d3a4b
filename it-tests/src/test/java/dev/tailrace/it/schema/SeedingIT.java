package dev.tailrace.it.schema;

import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class SeedingIT {
    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void sinksThatStartWhileColumnsAreBeingSwappedGetEveryNameRight(Database database) {
        database.execute("SET sql_log_bin = 0; CREATE TABLE t (a INT, b INT); SET sql_log_bin = 1");
        AtomicBoolean swapping = new AtomicBoolean(true);
        CompletableFuture<Void> swapper = CompletableFuture.runAsync(() -> {
            for (int i = 0; swapping.get(); i++) {
                database.execute(
                        "ALTER TABLE t MODIFY " + (i % 2 == 0 ? "b" : "a") + " INT FIRST",
                        "INSERT INTO t (a, b) VALUES (1, 2)");
            }
        });
        try {
            for (int start = 0; start < 3; start++) {
                try (Run run = tailrace.configure(database, "state-dir = state" + start)
                        .follow()) {
                    for (JsonNode row : run.awaitRows(4)) {
                        assertThat(SampleRows.of(row.get("after"))).containsExactlyInAnyOrder("a=1", "b=2");
                    }
                }
            }
        } finally {
            swapping.set(false);
            swapper.join();
        }
    }

    @OnServers(MARIADB)
    void aSinkThatStartsFarBehindLearnsTheTablesThatItNeverMet(ServerKind kind) {
        try (Server server = Servers.start(kind);
                Database database = server.newDatabase()) {
            database.execute(
                    "SET sql_log_bin = 0; CREATE TABLE quiet (a INT, b INT); SET sql_log_bin = 1",
                    "CREATE TABLE busy (a INT); INSERT INTO busy VALUES (1); FLUSH BINARY LOGS");
            assertThat(Rows.of(tailrace.configure(database, "sinks.out.start = earliest")
                            .catchUp()))
                    .containsExactly("busy {a:1}");

            database.execute("INSERT INTO quiet VALUES (1, 2); DROP TABLE quiet");

            assertThat(Rows.of(tailrace.catchUp())).containsExactly("quiet {a:1,b:2}");
        }
    }

    @OnServers(MARIADB)
    void tenThousandTablesAreSeededAndOneStatementRewritesOnlyItsOwn(ServerKind kind) {
        try (Server server = Servers.start(kind, "--debug-no-sync");
                Database database = server.newDatabase()) {
            database.execute("SET sql_log_bin = 0");
            for (int i = 0; i < 10_000; i++) {
                database.execute("CREATE TABLE t" + i + " (id INT PRIMARY KEY, c" + i + " VARCHAR(9)) ENGINE=MEMORY");
            }
            tailrace.configure(database).catchUp();
            long seeded = stateBytes();

            database.execute("SET sql_log_bin = 1; INSERT INTO t9999 VALUES (1, 'x'); ALTER TABLE t9999 DROP id");

            assertThat(Rows.of(tailrace.catchUp())).containsExactly("t9999 {id:1,c9999:x}");
            assertThat(stateBytes() - seeded).isBetween(1L, seeded / 100);
        }
    }

    private long stateBytes() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(tailrace.folder().resolve("state"))) {
                return files.filter(Files::isRegularFile)
                        .mapToLong(file -> file.toFile().length())
                        .sum();
            }
        });
    }
}
