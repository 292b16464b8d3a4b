package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an event's bitmap of present columns into a layout. Events nearly always repeat the last bitmap. */
final class Layouts {
    private final TableShape shape;
    private final byte[] lastBitmap;
    private @Nullable ImageLayout last;

    Layouts(TableShape shape) {
        this.shape = shape;
        lastBitmap = new byte[Bitmaps.width(shape.slots().size())];
    }

    ImageLayout next(ByteReader in) {
        int start = in.skip(lastBitmap.length);
        if (last == null || !Arrays.equals(lastBitmap, 0, lastBitmap.length, in.array(), start, in.position())) {
            System.arraycopy(in.array(), start, lastBitmap, 0, lastBitmap.length);
            List<Slot> present = new ArrayList<>();
            for (int i = 0; i < shape.slots().size(); i++) {
                if (Bitmaps.isSet(lastBitmap, 0, i)) {
                    present.add(shape.slots().get(i));
                }
            }
            last = new ImageLayout(shape.table().columns().size(), present);
        }
        return last;
    }
}
