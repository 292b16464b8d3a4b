package dev.tailrace.domain.change;

import dev.tailrace.domain.table.Table;

/**
 * The start or the end of one table's copy. Only a sink that asks for markers gets them.
 *
 * <p>A copy replaces: at the end, a row that the sink holds and that no event since the table's latest start has written
 * is gone. A start can come again with no end between, when a copy starts over. An end that follows no start, as among
 * the repeats after a crash, removes nothing.
 *
 * <p>If the table has no key, the rows between the two are the whole table at one position, and none of its changes come
 * among them.
 *
 * @param type {@link ChangeType#SNAPSHOT_START} or {@link ChangeType#SNAPSHOT_END}
 * @param transaction one of its own, as for snapshot rows
 */
public record SnapshotMarker(ChangeType type, Table definition, Transaction transaction, boolean last)
        implements ChangeEvent {
    @Override
    public String database() {
        return definition.name().database();
    }

    @Override
    public String table() {
        return definition.name().table();
    }

    @Override
    public long timestamp() {
        return transaction.commitTime();
    }

    @Override
    public long index() {
        return 0;
    }

    @Override
    public SnapshotMarker asLast() {
        return new SnapshotMarker(type, definition, transaction, true);
    }
}
