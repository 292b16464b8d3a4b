package dev.tailrace.sink.tarantool.replay;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.tarantool.mapping.Mapping;
import dev.tailrace.sink.tarantool.mapping.Mappings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Divides a cascade into the foreign keys that the spaces can replay exactly, and the tables to copy again. It goes by the
 * settings alone, so where only Tarantool could tell, a table is copied.
 */
public final class CascadePlan {
    private final Mappings mappings;
    private final Cascade cascade;
    private final Table origin;
    private final boolean ofDelete;
    private final Map<TableName, Table> children = new HashMap<>();
    private final Set<TableName> stale;
    private final List<Reference> replayed;

    public CascadePlan(RowChange change, Mappings mappings) {
        this.mappings = mappings;
        cascade = change.cascade();
        origin = change.definition();
        ofDelete = change.after() == null;
        List<Reference> all =
                cascade.references().values().stream().flatMap(List::stream).toList();
        all.forEach(reference -> children.put(reference.childName(), reference.child()));
        Set<TableName> wrong = cascade.staleAfterReplayOf(this::canReplay);
        replayed = all.stream()
                .filter(reference -> !wrong.contains(reference.childName()))
                .toList();
        stale = new HashSet<>(wrong);
        stale.retainAll(cascade.tables());
    }

    /** Whether the plan holds for this change too. */
    @SuppressWarnings("ReferenceEquality") // Rows share one Cascade until DDL changes a table in it.
    public boolean fits(RowChange change) {
        return change.cascade() == cascade && change.definition() == origin && ofDelete == (change.after() == null);
    }

    public Set<TableName> stale() {
        return stale;
    }

    public List<Reference> replayed() {
        return replayed;
    }

    /** Whether the key's parent rows are changed by the cascade itself, so that their values come from a space. */
    public boolean isBelowAnother(Reference reference) {
        return children.containsKey(reference.key().parent());
    }

    private boolean canReplay(Reference reference) {
        ForeignKey key = reference.key();
        if (!holds(reference.childName(), key.columns())
                || (isBelowAnother(reference) && !holds(key.parent(), key.parentColumns()))) {
            return false;
        }
        Mapping mapping = mappings.of(reference.childName());
        if (!mapping.calls().isEmpty() || (mappings.mayShareSpace(mapping) && needsToKnowItsRows(reference))) {
            return false;
        }
        Table parent = children.getOrDefault(key.parent(), origin);
        boolean hidesNulls = mappings.mayReplaceNulls(mapping)
                || (isBelowAnother(reference) && mappings.mayReplaceNulls(mappings.of(key.parent())));
        for (int part = 0; part < key.columns().size(); part++) {
            Column own = reference.child().column(key.columns().get(part)).orElseThrow();
            Column theirs = parent.column(key.parentColumns().get(part)).orElse(null);
            if (theirs == null
                    || !reference.matchesByBytes(own, theirs)
                    || (hidesNulls && (own.nullable() || theirs.nullable()))) {
                return false;
            }
        }
        return true;
    }

    private boolean holds(TableName table, List<String> columns) {
        return mappings.admits(table) && columns.stream().allMatch(mappings.of(table)::maps);
    }

    /** In a shared space a tuple may stand for another table's row alone. It must then neither move nor have children. */
    private boolean needsToKnowItsRows(Reference reference) {
        boolean mayMove =
                reference.key().onUpdate() == ForeignKey.Action.CASCADE && (!ofDelete || isBelowAnother(reference));
        return mayMove || !cascade.referencesTo(reference.childName()).isEmpty();
    }
}
