package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.stream.CascadedTables;
import dev.tailrace.domain.table.TableName;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/** Gathers the tables that one transaction's cascades reach. */
final class CascadeTally {
    /** By identity, since rows share them. The value says whether the sink got every such row. */
    private IdentityHashMap<Cascade, Boolean> seen = new IdentityHashMap<>();

    private Set<TableName> assumed = Set.of();

    void add(Cascade cascade, boolean reported) {
        if (!cascade.isEmpty()) {
            seen.merge(cascade, reported, Boolean::logicalAnd);
        }
    }

    /** For changes of parents that are no longer to be had. */
    void assumeReached(Set<TableName> tables) {
        assumed = tables;
    }

    /** What has been added since the last call. */
    CascadedTables take() {
        if (seen.isEmpty() && assumed.isEmpty()) {
            return CascadedTables.NONE;
        }
        Set<TableName> reached = new HashSet<>(assumed);
        Set<TableName> unreported = new HashSet<>(assumed);
        assumed = Set.of();
        seen.forEach((cascade, reported) -> {
            reached.addAll(cascade.tables());
            if (!reported) {
                unreported.addAll(cascade.tables());
            }
        });
        seen = new IdentityHashMap<>(4);
        return new CascadedTables(reached, unreported);
    }
}
