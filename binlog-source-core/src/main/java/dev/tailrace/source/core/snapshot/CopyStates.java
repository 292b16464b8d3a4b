package dev.tailrace.source.core.snapshot;

import static dev.tailrace.source.core.snapshot.SnapshotPlan.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads each table's state from the checkpoint entries of a {@link SnapshotPlan}, for those who only look on. */
public final class CopyStates {

    private CopyStates() {}

    public static List<CopyState> in(Checkpoint checkpoint) {
        return checkpoint.keys().stream()
                .filter(key -> key.startsWith(TABLE))
                .map(key -> parse(key, checkpoint.get(key)))
                .toList();
    }

    public static Optional<CopyState> in(CheckpointEntry entry) {
        return entry.key().startsWith(TABLE) ? Optional.of(parse(entry.key(), entry.value())) : Optional.empty();
    }

    public static boolean hasTakenRequest(Checkpoint checkpoint, String id) {
        return checkpoint.keys().contains(SnapshotPlan.REQUEST + id);
    }

    private static CopyState parse(String key, byte @Nullable [] value) {
        String[] parts = key.substring(TABLE.length()).split("/", 2);
        TableName name = new TableName(TableCopy.decode(parts[0]), TableCopy.decode(parts[1]));
        // Each format begins with its version, the rows, whether the last one is passed, and the key.
        String[] lines = value == null ? new String[0] : new String(value, UTF_8).split("\n", 5);
        long rows = lines.length > 1 ? Long.parseLong(lines[1]) : 0;
        if (lines.length < 5) {
            return new CopyState(name, CopyState.Phase.FOLLOWING, rows);
        }
        boolean begun = rows > 0 || !lines[3].isEmpty();
        return new CopyState(name, begun ? CopyState.Phase.COPYING : CopyState.Phase.WAITING, rows);
    }
}
