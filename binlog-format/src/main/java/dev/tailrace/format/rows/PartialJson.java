package dev.tailrace.format.rows;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.format.value.JsonReader;
import dev.tailrace.format.value.StorageType;
import java.util.ArrayList;
import java.util.List;

/** The after image of MySQL's partial update, in which a JSON column may hold edits instead of a document. */
final class PartialJson {
    private static final long HAS_EDITS = 1;

    private PartialJson() {}

    static RowImage afterImage(
            ByteReader in, TableShape shape, RowImage before, ImageLayout layout, boolean showsEdits) {
        long options = in.packed();
        if (options == 0) {
            return layout.next(before.table(), in);
        }
        if (options != HAS_EDITS) {
            throw new DecodeException("The row has value options " + options
                    + ", unknown to this version of Tailrace. Set binlog_row_value_options to ''.");
        }
        // Every JSON column of the table has a bit, whether or not the image holds it.
        List<Slot> documents = new ArrayList<>();
        for (Slot slot : shape.slots()) {
            if (slot.storage().type() == StorageType.JSON) {
                documents.add(slot);
            }
        }
        int edited = in.skip(Bitmaps.width(documents.size()));
        ImageLayout editing = layout;
        for (int i = 0; i < documents.size(); i++) {
            Slot slot = documents.get(i);
            if (Bitmaps.isSet(in.array(), edited, i)
                    && layout.has(slot)
                    && slot.reader() instanceof JsonReader reader) {
                ByteReader document = before.value(slot);
                if (document == null && !showsEdits) {
                    throw new DecodeException("The log holds edits to the JSON column " + slot.name()
                            + ", but not the document they apply to. Set"
                            + " binlog_row_image to FULL, or binlog_row_value_options to ''.");
                }
                editing = editing.withReader(slot, reader.editing(document));
            }
        }
        return editing.next(before.table(), in);
    }
}
