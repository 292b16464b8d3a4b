package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.row.Row;
import dev.tailrace.format.value.StorageType;
import dev.tailrace.schema.definition.ColumnDefinition.Role;
import org.jspecify.annotations.Nullable;

/**
 * Shows a system-versioned table as its current rows. MariaDB logs the history too: an update also inserts the old
 * version, and a delete is an update that ends the row's period.
 */
final class RowVersions implements RowConsumer {
    private final Slot rowEnd;
    private final RowConsumer consumer;

    RowVersions(Slot rowEnd, RowConsumer consumer) {
        this.rowEnd = rowEnd;
        this.consumer = consumer;
    }

    /** Null unless the table is versioned. */
    static @Nullable Slot periodEnd(TableShape shape) {
        for (Slot slot : shape.slots()) {
            if (slot.role() == Role.ROW_END) {
                return slot;
            }
        }
        return null;
    }

    @Override
    public void accept(ChangeType type, @Nullable Row before, @Nullable Row after, int size) {
        boolean was = isCurrent(before, true);
        boolean is = isCurrent(after, before == null || was);
        if (was || is) {
            consumer.accept(
                    was && is ? ChangeType.UPDATE : is ? ChangeType.INSERT : ChangeType.DELETE,
                    was ? before : null,
                    is ? after : null,
                    size);
        }
    }

    /**
     * A current row ends at the highest value: a transaction id, or a TIMESTAMP in 2038 or, from MariaDB 11.5, 2106.
     */
    private boolean isCurrent(@Nullable Row row, boolean ifUnlogged) {
        if (!(row instanceof RowImage image)) {
            return false;
        }
        ByteReader end = image.value(rowEnd);
        if (end == null) {
            return ifUnlogged;
        }
        if (rowEnd.storage().type() == StorageType.LONGLONG) {
            return end.int64() == -1;
        }
        return (Integer.reverseBytes((int) end.uint32()) & Integer.MAX_VALUE) == Integer.MAX_VALUE
                && (end.uint8() << 16 | end.uint8() << 8 | end.uint8()) == 999_999;
    }
}
