package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.format.value.Storage;
import dev.tailrace.format.value.ValueReader;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a row image holds. An image is a bitmap of which of them are NULL, then the values of the others.
 * Immutable.
 */
final class ImageLayout {
    private final List<Slot> slots;
    private final int nullBytes;
    private final Cell[] cells;

    /** Where each of the table's columns is among the slots; -1 if the image lacks it. */
    private final int[] places;

    private final boolean whole;

    /** What the two loops that every row goes through need of a slot. */
    private record Cell(
            int prefixWidth, int fixedWidth, @Nullable ValueReader reader) {
        long length(byte[] bytes, int at) {
            return prefixWidth == 0 ? fixedWidth : LittleEndian.unsigned(bytes, at, prefixWidth);
        }

        /** Returns the index after the value. */
        int visit(byte[] bytes, int at, boolean isNull, ValueVisitor visitor) {
            if (isNull) {
                if (reader != null) {
                    visitor.visitNull(reader.column());
                }
                return at;
            }
            int length = (int) length(bytes, at);
            if (reader != null) {
                reader.read(bytes, at + prefixWidth, length, visitor);
            }
            return at + prefixWidth + length;
        }
    }

    ImageLayout(int visibleColumns, List<Slot> slots) {
        this(
                slots,
                new Cell[slots.size()],
                new int[visibleColumns],
                slots.stream().filter(slot -> slot.reader() != null).count() == visibleColumns);
        Arrays.fill(places, -1);
        for (int i = 0; i < cells.length; i++) {
            Storage storage = slots.get(i).storage();
            ValueReader reader = slots.get(i).reader();
            cells[i] = new Cell(storage.prefixWidth(), storage.fixedWidth(), reader);
            if (reader != null) {
                places[reader.column().index()] = i;
            }
        }
    }

    private ImageLayout(List<Slot> slots, Cell[] cells, int[] places, boolean whole) {
        this.whole = whole;
        this.slots = slots;
        this.cells = cells;
        this.places = places;
        nullBytes = Bitmaps.width(cells.length);
    }

    boolean isEmpty() {
        return slots.isEmpty();
    }

    /** Whether it has all of the table's columns. */
    boolean isWhole() {
        return whole;
    }

    boolean has(Slot slot) {
        return slots.contains(slot);
    }

    ImageLayout withReader(Slot slot, ValueReader reader) {
        int index = slots.indexOf(slot);
        Cell[] changed = cells.clone();
        changed[index] = new Cell(cells[index].prefixWidth, cells[index].fixedWidth, reader);
        return new ImageLayout(slots, changed, places, whole);
    }

    /** The image at the cursor, which moves past it. */
    RowImage next(Table table, ByteReader in) {
        int start = in.position();
        in.skip(endOfColumns(in.array(), start, start + in.remaining(), cells.length) - start);
        return new RowImage(table, this, in.array(), start);
    }

    void visit(Table table, byte[] bytes, int start, ValueVisitor visitor) {
        Cell[] all = cells;
        int at = start + nullBytes;
        int i = 0;
        try {
            for (; i < all.length; i++) {
                at = all[i].visit(bytes, at, Bitmaps.isSet(bytes, start, i), visitor);
            }
        } catch (DecodeException e) {
            throw e.at(table.name() + ", column " + slots.get(i).name());
        }
    }

    int size() {
        return cells.length;
    }

    int placeOf(Column column) {
        return places[column.index()];
    }

    /** Whether equal bytes mean equal values in the two layouts, which edits to a JSON document do not. */
    boolean readsAlike(ImageLayout other) {
        boolean alike = cells.length == other.cells.length;
        for (int i = 0; alike && i < cells.length; i++) {
            alike = Objects.equals(cells[i].reader, other.cells[i].reader);
        }
        return alike;
    }

    boolean readsAlike(Column column, ImageLayout other) {
        return Objects.equals(cells[placeOf(column)].reader, other.cells[other.placeOf(column)].reader);
    }

    /** The index of a value of the image at {@code start}, or of its length if it has one. */
    int startOf(byte[] bytes, int start, int place) {
        return endOfColumns(bytes, start, bytes.length, place);
    }

    int endOf(byte[] bytes, int start, int place, int at) {
        Cell cell = cells[place];
        return Bitmaps.isSet(bytes, start, place) ? at : at + cell.prefixWidth + (int) cell.length(bytes, at);
    }

    void visitOne(Table table, byte[] bytes, int start, int place, int at, ValueVisitor visitor) {
        try {
            cells[place].visit(bytes, at, Bitmaps.isSet(bytes, start, place), visitor);
        } catch (DecodeException e) {
            throw e.at(table.name() + ", column " + slots.get(place).name());
        }
    }

    @Nullable
    ByteReader value(byte[] bytes, int start, Slot slot) {
        int index = slots.indexOf(slot);
        if (index < 0 || Bitmaps.isSet(bytes, start, index)) {
            return null;
        }
        int at = endOfColumns(bytes, start, bytes.length, index);
        int valueStart = at + cells[index].prefixWidth;
        return new ByteReader(bytes, valueStart, valueStart + (int) cells[index].length(bytes, at));
    }

    /** The index after the image's first {@code count} columns, checked against {@code limit}. */
    private int endOfColumns(byte[] bytes, int start, int limit, int count) {
        int at = start + nullBytes;
        if (at > limit) {
            throw overrun(0);
        }
        for (int i = 0; i < count; i++) {
            if (!Bitmaps.isSet(bytes, start, i)) {
                Cell cell = cells[i];
                int room = limit - at - cell.prefixWidth;
                long length = room < 0 ? 0 : cell.length(bytes, at);
                if (length > room) {
                    throw overrun(i);
                }
                at += cell.prefixWidth + (int) length;
            }
        }
        return at;
    }

    private DecodeException overrun(int index) {
        return new DecodeException(
                "The event is damaged: column " + slots.get(index).name() + " runs past its end.");
    }
}
