package dev.tailrace.engine.verify;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.text.Words;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Makes sightings of one table's rows, from the values that are pushed to it. For one thread. */
final class SightingEncoder extends CanonicalValues {
    /** Where the whole row is the key, a longer value is known by its digest. */
    private static final int LONGEST_SHOWN = 40;

    private final int table;
    private final boolean keyless;
    private final int[] keyColumns;
    private final int[] valueColumns;
    private final boolean[] inKey;

    // By column, what has been pushed of the row.
    private final byte[] tags;
    private final long[] numbers;
    private final byte[][] texts;

    // Their polynomials have no common factor, so together they are as strong as one checksum of 64 bits.
    private final CRC32 low = new CRC32();
    private final CRC32C high = new CRC32C();

    SightingEncoder(int table, ComparedColumns columns) {
        super(columns.shape());
        this.table = table;
        keyless = columns.isKeyless();
        keyColumns = columns.key().stream().mapToInt(Column::index).toArray();
        valueColumns = columns.values().stream().mapToInt(Column::index).toArray();
        int count = columns.table().columns().size();
        inKey = new boolean[count];
        tags = new byte[count];
        numbers = new long[count];
        texts = new byte[count][];
        for (int column : keyColumns) {
            inKey[column] = true;
        }
    }

    /** Null if the image lacks part of the key. */
    @Nullable
    Sighting of(Row row, Sighting.Kind kind, boolean early) {
        row.accept(this);
        return take(kind, early);
    }

    /** The same for the values that were pushed since the last call. */
    @Nullable
    Sighting take(Sighting.Kind kind, boolean early) {
        int keyEnd = Sighting.HEADER;
        boolean hasKey = true;
        for (int column : keyColumns) {
            keyEnd += Sighting.SLOT + (tags[column] == Tags.BYTES ? texts[column].length : 0);
            hasKey &= tags[column] != Tags.UNKNOWN;
        }
        byte[] out = new byte[keyEnd + Sighting.SLOT * valueColumns.length];
        moveTo(out, Sighting.HEADER, keyColumns);
        moveTo(out, keyEnd, valueColumns);
        return hasKey ? Sighting.seal(out, keyEnd, table, kind, early, high) : null;
    }

    private void moveTo(byte[] out, int start, int[] columns) {
        int at = start;
        for (int column : columns) {
            out[at] = tags[column];
            Words.set(out, at + 1, numbers[column]);
            at += Sighting.SLOT;
            if (tags[column] == Tags.BYTES) {
                System.arraycopy(texts[column], 0, out, at, texts[column].length);
                at += texts[column].length;
            }
            tags[column] = Tags.UNKNOWN;
            numbers[column] = 0;
        }
    }

    @Override
    void number(Column column, byte tag, long bits) {
        tags[column.index()] = tag;
        numbers[column.index()] = bits;
    }

    @Override
    void bytes(Column column, byte[] bytes, int offset, int length) {
        if (inKey[column.index()] && (!keyless || length <= LONGEST_SHOWN)) {
            texts[column.index()] = Arrays.copyOfRange(bytes, offset, offset + length);
            number(column, Tags.BYTES, length);
            return;
        }
        low.reset();
        low.update(bytes, offset, length);
        high.reset();
        high.update(bytes, offset, length);
        number(column, Tags.DIGEST, high.getValue() << Integer.SIZE | low.getValue());
    }
}
