package dev.tailrace.engine.rules;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Leaves a mirror only those foreign keys that it can replay on the rows and columns that it has. */
final class CascadeRules {
    private static final int MOST_KEPT = 4096;

    private final AppliedRules rules;
    private final IdentityHashMap<Cascade, Cascade> prepared = new IdentityHashMap<>();

    CascadeRules(AppliedRules rules) {
        this.rules = rules;
    }

    /** @param type what the change has become for the sink */
    Cascade asSeen(RowChange change, ChangeType type) {
        Cascade cascade = change.cascade();
        if (cascade.isEmpty()) {
            return cascade;
        }
        if (type != change.type()) {
            return new Cascade(cascade.tables(), Set.copyOf(cascade.tables()), Map.of(), false);
        }
        if (prepared.size() > MOST_KEPT) {
            forget();
        }
        return prepared.computeIfAbsent(cascade, this::prepare);
    }

    void forget() {
        prepared.clear();
    }

    private Cascade prepare(Cascade cascade) {
        Set<Reference> followed = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<TableName, List<Reference>> references = new HashMap<>();
        cascade.references().forEach((parent, keys) -> {
            // Rows that the mirror lacks cannot pass a cascade on.
            boolean lacksRows = cascade.tables().contains(parent)
                    && rules.rulesOf(parent)
                            .any(rule -> !rule.conditions.isEmpty() || rule.leavesOutOperations() || !rule.snapshot);
            for (Reference key : keys) {
                if (!lacksRows && canFollow(rules.rulesOf(parent), key.key(), rules.rulesOf(key.childName()))) {
                    followed.add(key);
                    references
                            .computeIfAbsent(parent, any -> new ArrayList<>())
                            .add(new Reference(rules.viewOf(key.child()).table(), withinOperations(key)));
                }
            }
        });
        return new Cascade(
                cascade.tables(),
                cascade.staleAfterReplayOf(followed::contains),
                references,
                cascade.ofFilteredParent());
    }

    /** A child's rule that leaves out deletes or updates leaves out those of a cascade too. */
    private ForeignKey withinOperations(Reference reference) {
        ForeignKey key = reference.key();
        TableRules child = rules.rulesOf(reference.childName());
        boolean onDelete =
                child.delivers(key.onDelete() == ForeignKey.Action.CASCADE ? ChangeType.DELETE : ChangeType.UPDATE);
        return new ForeignKey(
                key.name(),
                key.columns(),
                key.parent(),
                key.parentColumns(),
                onDelete ? key.onDelete() : ForeignKey.Action.RESTRICT,
                child.delivers(ChangeType.UPDATE) ? key.onUpdate() : ForeignKey.Action.RESTRICT);
    }

    private static boolean canFollow(TableRules parent, ForeignKey key, TableRules child) {
        return key.parentColumns().stream().map(parent::maskOf).allMatch(Mask.NONE::equals)
                && key.columns().stream().map(child::maskOf).allMatch(Mask.NONE::equals)
                && key.columns().stream().noneMatch(child::reads);
    }
}
