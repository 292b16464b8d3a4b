package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.Start;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of snapshots, which with the stored offset say where to begin. */
final class SnapshotKeys {
    static final String MODE = "snapshot.mode";
    private static final String TABLES = "snapshot.include.collection.list";

    private enum Mode {
        INITIAL,
        WHEN_NEEDED,
        ALWAYS,
        NO_DATA,
        RECOVERY,
        NEVER
    }

    private static final Map<String, Mode> MODES = Map.of(
            "initial", Mode.INITIAL,
            "when_needed", Mode.WHEN_NEEDED,
            "always", Mode.ALWAYS,
            "no_data", Mode.NO_DATA,
            "schema_only", Mode.NO_DATA,
            "recovery", Mode.RECOVERY,
            "schema_only_recovery", Mode.RECOVERY,
            "never", Mode.NEVER);

    private final Mode mode;

    SnapshotKeys(OldSettings old, Translation to, TableSet tables) {
        mode = old.choice(MODE, MODES).orElse(Mode.INITIAL);
        if (mode == Mode.WHEN_NEEDED) {
            to.sink("snapshot-when-purged", true, "From " + MODE + ".");
        } else if (mode == Mode.ALWAYS) {
            to.missing(MODE, "A snapshot is taken once, and then only when you ask for one. Use initial.");
        }
        old.number("snapshot.max.threads", 1, Integer.MAX_VALUE)
                .ifPresent(threads -> to.sink("snapshot-threads", Math.min(threads, SnapshotOptions.MAX_THREADS), ""));
        if (old.text(TABLES).isPresent()) {
            old.attempt(
                    TABLES,
                    () -> leaveOut(TableLists.entries(old, TABLES, entry -> Names.meantBy(entry, 2)), tables, to));
        }
        for (String key : old.takeGiven("snapshot\\.(select\\.statement\\.overrides|query\\.mode\\.custom\\.name)")) {
            to.fault(
                    key,
                    "A snapshot would copy what your own SELECT leaves out. Remove the key, and choose rows and columns"
                            + " with rules, which hold for changes too.");
        }
    }

    private void leaveOut(List<Names> copied, TableSet tables, Translation to) {
        for (Names included : tables.include()) {
            if (copied.stream().anyMatch(names -> names.covers(included))) {
                continue;
            } else if (copied.stream().anyMatch(included::overlaps)) {
                throw new ConfigurationException(
                        "It names only some tables of " + included.pattern()
                                + ". Name each table in table.include.list, so that the others can be left out of the snapshot.");
            } else if (mode == Mode.WHEN_NEEDED) {
                throw new ConfigurationException("After a purge, when_needed would copy " + included.pattern()
                        + " too. Remove this key, or set snapshot.mode to initial.");
            }
            to.rule(included.optionalPattern()).put("snapshot", false);
        }
    }

    /** @throws ConfigurationException if the mode needs an offset and there is none */
    Start start(@Nullable DebeziumOffset offset) {
        boolean copies = mode == Mode.INITIAL || mode == Mode.WHEN_NEEDED || mode == Mode.ALWAYS;
        if (offset != null) {
            // From the old position, or a row that Debezium has copied and that was deleted since would stay.
            return copies && offset.inFirstSnapshot() ? offset.position().withSnapshot() : offset.position();
        } else if (mode == Mode.RECOVERY) {
            throw new ConfigurationException(
                    "This snapshot.mode goes on from Debezium's stored offset, and there is none.");
        }
        return copies ? new Start.Snapshot() : mode == Mode.NEVER ? new Start.Earliest() : new Start.Latest();
    }
}
