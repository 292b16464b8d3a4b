package dev.tailrace.source.core.transaction;

import dev.tailrace.domain.source.Selection;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.event.EventType;

/** Holds what a sink needs of the group being read. Rows of filtered tables go no further than this. */
final class GroupHolder implements AutoCloseable {
    private final Selection selection;
    private final MappedTables tables;
    private HeldEvents held;

    GroupHolder(Selection selection, MappedTables tables) {
        this.selection = selection;
        this.tables = tables;
        this.held = new HeldEvents(selection.spillFolder());
    }

    void begin() {
        held.close();
        tables.startTransaction();
    }

    void add(Event event) {
        if (isNeeded(event)) {
            held.add(event);
        }
        if (selection.originalSql() && OriginalSql.endsWith(event)) {
            held.add(OriginalSql.NONE);
        }
    }

    private boolean isNeeded(Event event) {
        return switch (event.type()) {
            case EventType.TABLE_MAP -> tables.bind(event).admitted;
            case EventType.ROWS_QUERY -> selection.originalSql();
            default -> !EventType.holdsRows(event.type()) || tables.of(event).admitted;
        };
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
