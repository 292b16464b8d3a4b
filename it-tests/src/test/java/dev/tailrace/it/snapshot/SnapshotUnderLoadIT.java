package dev.tailrace.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.it.OnEachFlavour;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.product.Run;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Background;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;

/** Snapshots of tables that are being written. {@code -Dseed} gives other rounds. */
class SnapshotUnderLoadIT {
    private final Random random = new Random(Long.getLong("seed", 1));

    @AutoClose
    final Tailrace tailrace = new Tailrace();

    @OnEachFlavour
    void replayEqualsTheTablesUnderWritesAndDdl(Database database) {
        Items.create(database, "items");
        tailrace.configure(database, Items.START);
        List<JsonNode> events = snapshotWhile(database, step -> switch (step % 100) {
            case 0 -> "ALTER TABLE items ADD COLUMN extra INT";
            case 50 -> "ALTER TABLE items DROP COLUMN extra";
            default -> Items.randomChange("items", random, step);
        });
        Replay.of(events).assertEquals(database, "items");
    }

    @OnEachFlavour
    void replayEqualsTheTablesUnderPartialImagesAndARowThatNeverRests(Database database) {
        Items.create(database, "items");
        database.execute("INSERT INTO items VALUES (-1, 0, 0, 'hot')");
        tailrace.configure(database, Items.START);
        List<JsonNode> events = snapshotWhile(
                database,
                step -> "SET binlog_row_image = " + (step % 4 == 0 ? "NOBLOB" : "MINIMAL")
                        + "; BEGIN; UPDATE items SET a = " + step + " WHERE id = -1; "
                        + Items.randomChange("items", random, step) + "; COMMIT");
        Replay.of(events).assertEquals(database, "items");
    }

    @OnServers(ServerKind.MARIADB)
    void tablesThatAreRenamedEmptiedOrDroppedMeanwhileEndUpRight(Database database) {
        List.of("a", "b", "c", "d").forEach(table -> Items.create(database, table));
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(300);
            database.execute(
                    "RENAME TABLE a TO z",
                    "TRUNCATE b",
                    "INSERT INTO b VALUES (1, 2, 3, 'x')",
                    "DROP TABLE c",
                    "RENAME TABLE d TO a");
            Replay.of(run.finish()).assertEquals(database, "a", "b", "z");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void tablesThatAreDroppedWithoutLoggingArePassedOverEvenIfTheyLostTheirKey(Database database) {
        List.of("a", "b", "c", "d").forEach(table -> Items.create(database, table));
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(300);
            database.execute(
                    "ALTER TABLE c DROP PRIMARY KEY", "SET sql_log_bin = 0; DROP TABLE b, c; SET sql_log_bin = 1");
            Replay.of(run.finish()).assertEquals(database, "a", "d");
        }
    }

    @OnServers(ServerKind.MARIADB)
    void aTextKeyThatBecomesANumberMeanwhileIsCopiedFromItsStart(Database database) {
        assertThat(logOfSnapshotWhileKeyChanges(database, "VARCHAR(9)", "INT")).contains("event=snapshot_restarted");
    }

    @OnServers(ServerKind.MARIADB)
    void aNumberKeyThatBecomesTextMeanwhileIsCopiedFromItsStart(Database database) {
        assertThat(logOfSnapshotWhileKeyChanges(database, "INT", "VARCHAR(9)")).contains("event=snapshot_restarted");
    }

    @OnServers(ServerKind.MARIADB)
    void aKeyThatBecomesAnotherIntegerMeanwhileIsCopiedFromItsStart(Database database) {
        assertThat(logOfSnapshotWhileKeyChanges(database, "INT", "BIGINT UNSIGNED"))
                .contains("event=snapshot_restarted");
    }

    @OnServers(ServerKind.MARIADB)
    void aKeyWhoseCollationChangesMeanwhileIsCopiedFromItsStart(Database database) {
        assertThat(logOfSnapshotWhileKeyChanges(
                        database, "VARCHAR(9) COLLATE utf8mb4_general_ci", "VARCHAR(9) COLLATE utf8mb4_bin"))
                .contains("event=snapshot_restarted");
    }

    @OnServers(ServerKind.MARIADB)
    void ddlThatLeavesTheKeysOrderAloneDoesNotRestartItsTable(Database database) {
        assertThat(logOfSnapshotWhileKeyChanges(database, "INT", "INT COMMENT 'the same'"))
                .doesNotContain("event=snapshot_restarted");
    }

    private String logOfSnapshotWhileKeyChanges(Database database, String from, String to) {
        Items.create(database, "items");
        database.execute("ALTER TABLE items MODIFY id " + from);
        try (HeldRun run = new HeldRun(tailrace.configure(database, Items.START))) {
            run.read(300);
            database.execute("ALTER TABLE items MODIFY id " + to);
            Replay.of(run.finish()).assertEquals(database, "items");
            return run.stderr();
        }
    }

    /** Writes until the snapshot is complete, and returns all events up to the last write. */
    private List<JsonNode> snapshotWhile(Database database, IntFunction<String> statementAt) {
        AtomicBoolean writing = new AtomicBoolean(true);
        Run run = tailrace.startCatchingUp();
        Await.until("the start", () -> Files.exists(tailrace.folder().resolve("state/sink-out/checkpoint")));
        CompletableFuture<?> writer = Background.run(() -> {
            try (Sql sql = database.connect()) {
                for (int step = 0; writing.get(); step++) {
                    sql.execute(statementAt.apply(step));
                    LockSupport.parkNanos(20_000L * step); // Ever slower, so that a starved stream can catch up.
                }
            }
        });
        try {
            run.awaitSuccess();
        } finally {
            writing.set(false);
            writer.join();
        }
        List<JsonNode> events = new ArrayList<>(run.events());
        assertThat(events.stream().dropWhile(event -> !Replay.isSnapshot(event)))
                .as("changes among the snapshot's rows")
                .anyMatch(event -> !event.get("type").asText().startsWith("SNAPSHOT"));
        events.addAll(tailrace.catchUp().events());
        return events;
    }
}
