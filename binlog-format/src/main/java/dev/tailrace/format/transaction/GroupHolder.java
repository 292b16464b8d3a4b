package dev.tailrace.format.transaction;

import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.Control;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds what a sink needs of the group being read. Rows of filtered tables go no further than this. */
final class GroupHolder implements AutoCloseable {
    private final Selection selection;
    private final MappedTables tables;
    private HeldEvents held;

    /** The tables whose rows were not held. */
    private Set<TableName> filtered = new HashSet<>();

    /** A statement's text can quote its rows, so it is held only once the statement writes an admitted table. */
    private @Nullable Event originalSql;

    GroupHolder(Selection selection, MappedTables tables) {
        this.selection = selection;
        this.tables = tables;
        this.held = new HeldEvents(selection.spillFolder());
    }

    void begin() {
        held.close();
        if (!filtered.isEmpty()) {
            filtered = new HashSet<>(); // A set that once held many tables would take as long to clear each time.
        }
        originalSql = null;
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
            return;
        }
        if (originalSql != null) {
            held.add(originalSql);
            originalSql = null;
        }
        held.add(event);
    }

    /** The tables of the group so far whose rows were left out. */
    List<TableName> filtered() {
        return List.copyOf(filtered);
    }

    boolean admits(TableName table) {
        return selection.tables().admits(table);
    }

    /** Whether the group so far has a table map of this admitted table, or any statement. */
    boolean mayChange(TableName table) {
        boolean[] found = {false};
        held.forEach(event -> found[0] |= switch (event.type()) {
            case EventType.TABLE_MAP -> tables.bind(event).map.name().equals(table);
            case EventType.QUERY -> Control.of(event) == null;
            case EventType.EXECUTE_LOAD_QUERY -> true;
            default -> false;
        });
        return found[0];
    }

    /** The group so far, until the next begins. */
    HeldEvents events() {
        return held;
    }

    /** The group so far, which is now the caller's to close. */
    HeldEvents take() {
        HeldEvents taken = held;
        held = new HeldEvents(selection.spillFolder());
        return taken;
    }

    @Override
    public void close() {
        held.close();
    }
}
