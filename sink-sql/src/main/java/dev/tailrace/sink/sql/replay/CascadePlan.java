package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.change.Cascade;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ForeignKey;
import dev.tailrace.domain.table.Reference;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Divides a cascade into the foreign keys that a mirror replays, and the tables to copy again. */
final class CascadePlan {
    private final Cascade cascade;
    private final Table origin;
    private final Mapping mapping;
    private final Map<TableName, Table> tables = new HashMap<>();
    private final Set<TableName> stale;

    CascadePlan(RowChange change, Mapping mapping) {
        this.mapping = mapping;
        cascade = change.cascade();
        origin = change.definition();
        tables.put(origin.name(), origin);
        cascade.references().values().forEach(keys -> keys.forEach(key -> tables.put(key.childName(), key.child())));
        stale = cascade.staleAfterReplayOf(this::canReplay);
    }

    @SuppressWarnings("ReferenceEquality") // Rows share one Cascade until DDL changes a table in it.
    boolean fits(RowChange change) {
        return change.cascade() == cascade && change.definition() == origin;
    }

    /** The tables that it can reach. */
    List<TableName> reached() {
        return cascade.tables();
    }

    Set<TableName> stale() {
        return cascade.tables().stream().filter(stale::contains).collect(Collectors.toSet());
    }

    List<Reference> replayedBelow(TableName parent) {
        return cascade.referencesTo(parent).stream()
                .filter(key ->
                        !stale.contains(key.childName()) && cascade.tables().contains(key.childName()))
                .toList();
    }

    private boolean canReplay(Reference reference) {
        ForeignKey key = reference.key();
        Table parent = tables.get(key.parent());
        if (parent == null || (cascade.tables().contains(parent.name()) && !canPage(parent))) {
            return false;
        }
        for (int part = 0; part < key.columns().size(); part++) {
            Column own = reference.child().column(key.columns().get(part)).orElse(null);
            Column theirs = parent.column(key.parentColumns().get(part)).orElse(null);
            if (own == null
                    || theirs == null
                    || !reference.matchesByBytes(own, theirs)
                    || !mapping.overrideOf(reference.childName(), own.name())
                            .equals(mapping.overrideOf(parent.name(), theirs.name()))) {
                return false;
            }
        }
        return true;
    }

    /** The rows in the middle of a cascade are read, and then found again by their keys' literals. */
    private static boolean canPage(Table table) {
        return !table.primaryKey().isEmpty()
                && table.primaryKey().stream()
                        .noneMatch(column -> switch (column.type().name()) {
                            case FLOAT, DOUBLE, SET, POINT, GEOMETRY -> true;
                            default -> false;
                        });
    }
}
