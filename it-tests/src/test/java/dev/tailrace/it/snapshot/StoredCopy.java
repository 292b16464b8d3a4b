package dev.tailrace.it.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;

/** A table's copy in the checkpoint of the sink {@code out}. */
final class StoredCopy {
    private StoredCopy() {}

    /** Of a copy that is under way. */
    static int rows(Tailrace tailrace, Database database, String table) {
        String key = key(database, table);
        try (CheckpointStore stored = StateFolder.inspect(tailrace.folder().resolve("state"), "out")) {
            return stored.keys().contains(key)
                    ? Integer.parseInt(
                            new String(stored.get(key), UTF_8).lines().toList().get(1))
                    : 0;
        }
    }

    static void put(Tailrace tailrace, Database database, String table, String... lines) {
        try (StateFolder state = StateFolder.lock(tailrace.folder().resolve("state"));
                CheckpointStore stored = state.openCheckpoint("out")) {
            stored.put(new CheckpointEntry(
                    key(database, table), String.join("\n", lines).getBytes(UTF_8)));
            stored.commit();
        }
    }

    private static String key(Database database, String table) {
        return "snapshot/table/" + database.name() + "/" + table;
    }
}
