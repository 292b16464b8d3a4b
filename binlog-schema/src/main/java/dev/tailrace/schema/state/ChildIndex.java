package dev.tailrace.schema.state;

import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that have a foreign key to each parent, so that finding them need not look at every table. */
final class ChildIndex {
    private final Map<TableName, Set<TableName>> byParent = new HashMap<>();

    List<TableName> childrenOf(TableName parent) {
        return List.copyOf(byParent.getOrDefault(parent, Set.of()));
    }

    void replace(TableName child, @Nullable TableState before, @Nullable TableState after) {
        for (ForeignKey key : keysOf(child, before)) {
            Set<TableName> children = byParent.get(key.parent());
            if (children != null && children.remove(child) && children.isEmpty()) {
                byParent.remove(key.parent());
            }
        }
        for (ForeignKey key : keysOf(child, after)) {
            byParent.computeIfAbsent(key.parent(), any -> new LinkedHashSet<>()).add(child);
        }
    }

    private static List<ForeignKey> keysOf(TableName child, @Nullable TableState state) {
        return state == null || state.definition() == null
                ? List.of()
                : state.definition().details().foreignKeysOf(child);
    }
}
