package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.schema.definition.DeclaredTable;
import dev.tailrace.source.core.history.ServerHistory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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
            cascade.tables().forEach(table -> noteCycle(table, cascade));
        }
    }

    /** Each copy in chunks of a table that cascades into itself would call for another. */
    private void noteCycle(TableName table, Cascade cascade) {
        TableCopy copy = plan.copyOf(history.fold(table));
        if (copy != null && copy.hasBegun() && isBelowItself(table, cascade)) {
            plan.copyAtOnePosition(copy.name);
        }
    }

    private static boolean isBelowItself(TableName table, Cascade cascade) {
        Set<TableName> below = new HashSet<>();
        Deque<TableName> parents = new ArrayDeque<>(List.of(table));
        while (!parents.isEmpty()) {
            cascade.referencesTo(parents.remove()).stream()
                    .map(Reference::childName)
                    .filter(below::add)
                    .forEach(parents::add);
        }
        return below.contains(table);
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
