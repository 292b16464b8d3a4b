package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row that is still the bytes of its event. Its bounds were checked when the event was split. */
final class RowImage implements Row {
    private final Table table;
    private final ImageLayout layout;
    private final byte[] bytes;
    private final int start;

    RowImage(Table table, ImageLayout layout, byte[] bytes, int start) {
        this.table = table;
        this.layout = layout;
        this.bytes = bytes;
        this.start = start;
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        layout.visit(table, bytes, start, visitor);
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        if (has(column)) {
            int place = layout.placeOf(column);
            layout.visitOne(table, bytes, start, place, layout.startOf(bytes, start, place), visitor);
        }
    }

    @Override
    public boolean has(Column column) {
        return layout.placeOf(column) >= 0;
    }

    @Override
    public boolean isWhole() {
        return layout.isWhole();
    }

    @Override
    public boolean differs(Column column, Row later) {
        if (!has(column) || !later.has(column)) {
            return false;
        }
        if (!(later instanceof RowImage other) || !layout.readsAlike(column, other.layout)) {
            return Row.super.differs(column, later);
        }
        int place = layout.placeOf(column);
        int otherPlace = other.layout.placeOf(column);
        int at = layout.startOf(bytes, start, place);
        int otherAt = other.layout.startOf(other.bytes, other.start, otherPlace);
        return !sameBytes(place, at, other, otherPlace, otherAt);
    }

    /** Walks both images once where they hold the same columns, as they nearly always do. */
    @Override
    public void acceptChanged(Row later, ValueVisitor visitor) {
        if (!(later instanceof RowImage other) || !layout.readsAlike(other.layout)) {
            Row.super.acceptChanged(later, visitor);
            return;
        }
        int at = layout.startOf(bytes, start, 0);
        int otherAt = layout.startOf(other.bytes, other.start, 0);
        for (int place = 0; place < layout.size(); place++) {
            if (!sameBytes(place, at, other, place, otherAt)) {
                layout.visitOne(table, bytes, start, place, at, visitor);
            }
            at = layout.endOf(bytes, start, place, at);
            otherAt = layout.endOf(other.bytes, other.start, place, otherAt);
        }
    }

    private boolean sameBytes(int place, int at, RowImage other, int otherPlace, int otherAt) {
        int end = layout.endOf(bytes, start, place, at);
        int otherEnd = other.layout.endOf(other.bytes, other.start, otherPlace, otherAt);
        return Bitmaps.isSet(bytes, start, place) == Bitmaps.isSet(other.bytes, other.start, otherPlace)
                && Arrays.equals(bytes, at, end, other.bytes, otherAt, otherEnd);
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
