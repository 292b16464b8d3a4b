package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.source.core.history.ServerHistory;
import java.util.List;

/** What foreign keys, which change rows without events, mean for the copies that are unfinished. */
record UnloggedCascades(SnapshotPlan plan, ServerHistory history) {
    /** For a change that the sink gets. */
    void note(RowChange change) {
        Cascade cascade = change.cascade();
        if (change.type() == ChangeType.UPDATE) {
            cascade.tables().forEach(this::noteUpdateOfParent);
        }
        if (plan.isForMirror()) {
            // A mirror cannot replay the way through a table of which it lacks rows.
            cascade.staleAfterReplayOf(
                            reference -> !isUnfinishedChild(reference.key().parent(), cascade))
                    .forEach(table -> plan.planAgain(history.fold(table)));
        }
    }

    /** If that can change the table's key, a row may have moved to where the copy has already been. */
    void noteUpdateOfParent(TableName child) {
        TableCopy copy = plan.copyOf(history.fold(child));
        if (copy != null && copy.hasBegun() && mayChangeKey(copy)) {
            plan.planAgain(copy.name);
        }
    }

    private boolean isUnfinishedChild(TableName table, Cascade cascade) {
        TableName folded = history.fold(table);
        return plan.copyOf(folded) != null
                && cascade.tables().stream().map(history::fold).anyMatch(folded::equals);
    }

    private boolean mayChangeKey(TableCopy copy) {
        DeclaredTable known = history.knownDefinition(copy.name);
        List<ForeignKey> keys =
                known == null ? null : known.visible(copy.name).details().foreignKeys();
        return keys == null
                || keys.stream()
                        .filter(key -> key.onUpdate() == ForeignKey.Action.CASCADE)
                        .flatMap(key -> key.columns().stream())
                        .anyMatch(column -> copy.key().stream().anyMatch(column::equalsIgnoreCase));
    }
}
