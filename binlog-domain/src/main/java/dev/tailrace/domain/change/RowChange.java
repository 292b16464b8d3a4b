package dev.tailrace.domain.change;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.List;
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
 * @param ordinal counts the rows that the sink gets of the transaction, whatever their table, from 0
 * @param cascade what foreign keys can have done because of this change, which the server did not log
 * @param order null for a snapshot's rows, and unless the sink gets {@link TransactionMarker}s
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
        long ordinal,
        boolean last,
        Cascade cascade,
        @Nullable RowOrder order)
        implements ChangeEvent {

    /** A change that has no order. */
    @SuppressWarnings("checkstyle:ParameterNumber") // Plugins' tests call it.
    public RowChange(
            ChangeType type,
            Table definition,
            @Nullable Row before,
            @Nullable Row after,
            @Nullable String originalSql,
            Transaction transaction,
            long timestamp,
            long index,
            long ordinal,
            boolean last,
            Cascade cascade) {
        this(type, definition, before, after, originalSql, transaction, timestamp, index, ordinal, last, cascade, null);
    }

    /** A change that does not cascade. */
    @SuppressWarnings("checkstyle:ParameterNumber") // Plugins' tests call it.
    public RowChange(
            ChangeType type,
            Table definition,
            @Nullable Row before,
            @Nullable Row after,
            @Nullable String originalSql,
            Transaction transaction,
            long timestamp,
            long index,
            long ordinal,
            boolean last) {
        this(type, definition, before, after, originalSql, transaction, timestamp, index, ordinal, last, Cascade.NONE);
    }

    /** The sink's tables that this change can have reached without row events. Empty for nearly all rows. */
    public List<TableName> cascades() {
        return cascade.tables();
    }

    @Override
    public String database() {
        return definition.name().database();
    }

    @Override
    public String table() {
        return definition.name().table();
    }

    /** Whether one of its images lacks a column. */
    public boolean isPartial() {
        return (before != null && !before.isWhole()) || (after != null && !after.isWhole());
    }

    /** Whether this is an update that gives the row another primary key. */
    public boolean changesKey() {
        if (before == null || after == null) {
            return false;
        }
        List<Column> key = definition.primaryKey();
        for (int i = 0; i < key.size(); i++) {
            if (before.differs(key.get(i), after)) {
                return true;
            }
        }
        return false;
    }

    /** The first half of an update that {@link #changesKey}. Both halves keep the update's index. This one keeps its
     * {@link #cascades}, but a replay needs the whole update. */
    public RowChange asDelete() {
        return new RowChange(
                ChangeType.DELETE,
                definition,
                before,
                null,
                originalSql,
                transaction,
                timestamp,
                index,
                ordinal,
                false,
                cascade,
                order);
    }

    /** The second half. Its row has every column that either image holds. */
    public RowChange asInsert() {
        Row row = requireNonNull(after).over(requireNonNull(before));
        return new RowChange(
                ChangeType.INSERT,
                definition,
                null,
                row,
                originalSql,
                transaction,
                timestamp,
                index,
                ordinal,
                last,
                Cascade.NONE,
                order == null ? null : order.next());
    }

    /**
     * Pushes the primary key's values in the key's order: the row's key after the change, or the deleted row's.
     *
     * @throws DecodeException if the log lacks part of the key
     */
    public void acceptKey(ValueVisitor visitor) {
        List<Column> key = definition.primaryKey();
        for (int i = 0; i < key.size(); i++) {
            Column column = key.get(i);
            if (after != null && after.has(column)) {
                after.accept(column, visitor);
            } else if (before != null && before.has(column)) {
                before.accept(column, visitor);
            } else {
                throw new DecodeException("The log lacks " + column.name() + ", which is in the primary key of "
                        + definition.name() + ". Set binlog_row_image = FULL on the server.");
            }
        }
    }

    public RowChange withOrder(RowOrder place) {
        return new RowChange(
                type,
                definition,
                before,
                after,
                originalSql,
                transaction,
                timestamp,
                index,
                ordinal,
                last,
                cascade,
                place);
    }

    @Override
    public RowChange asLast() {
        return new RowChange(
                type,
                definition,
                before,
                after,
                originalSql,
                transaction,
                timestamp,
                index,
                ordinal,
                true,
                cascade,
                order);
    }
}
