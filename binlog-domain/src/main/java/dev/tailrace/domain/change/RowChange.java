package dev.tailrace.domain.change;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A row was inserted, updated or deleted, or a snapshot has read it.
 *
 * <p>Snapshot rows come in chunks between transactions, always whole, and have no identity. A chunk has a
 * {@link Transaction} of its own, with no GTID and the stream's position. {@code index} counts within the chunk,
 * {@code last} marks its end, and {@code timestamp} is when it was read.
 *
 * @param before null for an insert and a snapshot row
 * @param after null for a delete
 * @param originalSql the statement that made the change, if that was asked for and the server logged it
 */
public record RowChange(
        ChangeType type,
        Table definition,
        @Nullable Row before,
        @Nullable Row after,
        @Nullable String originalSql,
        Transaction transaction,
        long timestamp,
        long index,
        boolean last)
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
    public RowChange asLast() {
        return new RowChange(type, definition, before, after, originalSql, transaction, timestamp, index, true);
    }
}
