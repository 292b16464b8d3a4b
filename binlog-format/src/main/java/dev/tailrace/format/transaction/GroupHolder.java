package dev.tailrace.format.transaction;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.Control;
import dev.tailrace.format.history.TableHistory;
import dev.tailrace.format.rows.TableMap;
import dev.tailrace.schema.cascade.ParentCascades;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds what a sink needs of the group being read. Rows of filtered tables go no further than this, unless their
 * cascades may reach an admitted one. */
final class GroupHolder implements AutoCloseable {
    private final Selection selection;
    private final MappedTables tables;
    private final TableHistory history;
    private HeldEvents held;
    private boolean holdsFilteredRows;

    /** The tables whose rows were not held. */
    private Set<TableName> filtered = new HashSet<>();

    /** A statement's text can quote its rows, so it is held only once the statement writes an admitted table. */
    private @Nullable Event originalSql;

    GroupHolder(Selection selection, MappedTables tables, TableHistory history) {
        this.history = history;
        this.selection = selection;
        this.tables = tables;
        this.held = new HeldEvents(selection.spill());
    }

    void begin() {
        held.close();
        if (!filtered.isEmpty()) {
            filtered = new HashSet<>(); // A set that once held many tables would take as long to clear each time.
        }
        originalSql = null;
        holdsFilteredRows = false;
        tables.startTransaction();
    }

    void add(Event event) {
        int type = event.type();
        if (type == EventType.TABLE_MAP) {
            addTableMap(event);
        } else if (type == EventType.ROWS_QUERY) {
            originalSql = selection.originalSql() ? event.lasting() : null;
        } else if (!EventType.holdsRows(type) || tables.of(event).admitted) {
            held.add(event);
        } else {
            addFilteredRows(event, tables.of(event));
        }
        if (selection.originalSql() && OriginalSql.endsWith(event)) {
            originalSql = null;
            held.add(OriginalSql.NONE);
        }
    }

    private void addTableMap(Event event) {
        MappedTables.Mapped table = tables.bind(event);
        if (!table.admitted) {
            filtered.add(table.map.name());
            table.heldAsParent = history.mayCascade(table.map.name());
            if (table.heldAsParent) {
                held.add(event);
            }
            return;
        }
        if (originalSql != null) {
            held.add(originalSql);
            originalSql = null;
        }
        held.add(event);
    }

    /** Only a mirror needs to know which rows were deleted. Whether an update cascades depends on its values. */
    private void addFilteredRows(Event rows, MappedTables.Mapped table) {
        if (table.heldAsParent && CascadingRows.mayCascade(rows, table.map)) {
            boolean whole = selection.snapshots().forMirror() || !CascadingRows.deletes(rows);
            holdsFilteredRows |= whole;
            held.add(whole ? rows : CascadingRows.headOf(rows));
        }
    }

    /** The tables of the group so far whose rows were left out. */
    List<TableName> filtered() {
        return List.copyOf(filtered);
    }

    boolean admits(TableName table) {
        return selection.tables().admits(table);
    }

    /** Whether one of these filtered tables can cascade, though the events were held when it could not. */
    boolean lacksParent(HeldEvents events, List<TableName> filteredTables) {
        Set<TableName> parents =
                filteredTables.stream().filter(history::mayCascade).collect(Collectors.toCollection(HashSet::new));
        if (!parents.isEmpty()) {
            events.forEach(event -> {
                if (event.type() == EventType.TABLE_MAP) {
                    parents.remove(tables.bind(event).map.name());
                }
            });
        }
        return !parents.isEmpty();
    }

    /** Whether the events have a table map of this admitted table, any statement, or rows that can cascade into it. */
    boolean mayChange(HeldEvents events, TableName table, FilePosition at) {
        boolean[] found = {false};
        events.forEach(event -> found[0] |= switch (event.type()) {
            case EventType.TABLE_MAP -> tables.bind(event).map.name().equals(table);
            case EventType.QUERY -> Control.of(event) == null;
            case EventType.EXECUTE_LOAD_QUERY -> true;
            default -> EventType.holdsRows(event.type()) && cascadesInto(table, event, at);
        });
        return found[0];
    }

    private boolean cascadesInto(TableName table, Event rows, FilePosition at) {
        TableMap map = tables.of(rows).map;
        ParentCascades cascades = CascadingRows.mayCascade(rows, map) ? history.cascadesOf(map.name(), at) : null;
        return cascades != null
                && CascadingRows.kindsOf(rows, map, history).stream()
                        .anyMatch(deletes -> cascades.ofAnyRow(deletes).tables().contains(table));
    }

    /** The group so far, until the next begins. */
    HeldEvents events() {
        return held;
    }

    /** The group so far, which is now the caller's to close. It may be stored, so it has no row of a filtered table. */
    HeldEvents take() {
        HeldEvents taken = holdsFilteredRows ? withoutFilteredRows() : held;
        holdsFilteredRows = false;
        held = new HeldEvents(selection.spill());
        return taken;
    }

    private HeldEvents withoutFilteredRows() {
        HeldEvents rest = new HeldEvents(selection.spill());
        if (held.areTransaction()) {
            rest.markAsTransaction();
        }
        held.forEach(event -> {
            if (event.type() == EventType.TABLE_MAP) {
                tables.bind(event);
            }
            rest.add(
                    EventType.holdsRows(event.type()) && !tables.of(event).admitted
                            ? CascadingRows.headOf(event)
                            : event);
        });
        held.close();
        return rest;
    }

    @Override
    public void close() {
        held.close();
    }
}
