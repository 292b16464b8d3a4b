package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a change in the stream means for a table that is being copied. */
final class ConcurrentChanges {
    private ConcurrentChanges() {}

    /**
     * @param chunks the table's rows that are being selected or held
     * @return false if the copy cannot go on from where it is
     */
    static boolean apply(RowChange change, int size, TableCopy copy, Collection<HeldChunk> chunks, SnapshotPlan plan) {
        if (chunks.isEmpty() && change.type() != ChangeType.UPDATE) {
            return true;
        }
        Table table = change.definition();
        Row image = change.after();
        Map<String, @Nullable Object> after = image == null ? Map.of() : image.toMap();
        Map<String, @Nullable Object> values =
                new HashMap<>(change.before() == null ? after : change.before().toMap());
        RowKey from = RowKey.of(table, copy.key(), values);
        if (from == null) {
            // Only an insert may leave its key to a default, and the row is then read again with the chunk.
            chunks.forEach(held -> held.apply(Chunk::spoil, size));
            return change.type() == ChangeType.INSERT;
        }
        values.putAll(after);
        RowKey to = Objects.requireNonNullElse(RowKey.of(table, copy.key(), values), from);
        // Either way, the update does not give the sink the whole row.
        boolean partial = change.type() == ChangeType.UPDATE
                && (after.size() < table.columns().size() || plan.rules().withholdUpdatesOf(table.name()));
        if (partial && to.equals(from)) {
            chunks.forEach(
                    held -> held.apply(chunk -> chunk.patch(from, requireNonNull(image), after.keySet(), size), size));
            return true;
        }
        boolean unseen = partial && copy.mayLack(from);
        if (unseen) {
            copy.addMovedRow(to);
            plan.noteChange(copy);
        }
        chunks.forEach(held -> held.apply(chunk -> chunk.move(from, to, unseen), size));
        return !copy.hasTooManyMovedRows();
    }
}
