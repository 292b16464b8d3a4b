package dev.tailrace.source.core.rows;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Table;
import dev.tailrace.source.core.event.ByteReader;
import org.jspecify.annotations.Nullable;

/** A row that is still the bytes of its event. Its bounds were checked when the event was split. */
final class RowImage implements Row {
    private final ImageLayout layout;
    private final byte[] bytes;
    private final int start;

    RowImage(ImageLayout layout, byte[] bytes, int start) {
        this.layout = layout;
        this.bytes = bytes;
        this.start = start;
    }

    @Override
    public Table table() {
        return layout.table();
    }

    @Override
    public void accept(ValueVisitor visitor) {
        layout.visit(bytes, start, visitor);
    }

    /** The stored bytes of one column; null if it is NULL or absent. */
    @Nullable
    ByteReader value(Slot slot) {
        return layout.value(bytes, start, slot);
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
