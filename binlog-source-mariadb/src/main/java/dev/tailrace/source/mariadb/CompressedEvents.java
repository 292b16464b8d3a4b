package dev.tailrace.source.mariadb;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.event.QueryEvent;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Under {@code log_bin_compress}, long statements and rows get their own event types, with the tail deflated. */
final class CompressedEvents {
    private static final int FIRST_TYPE = 165;
    private static final int[] PLAIN_TYPES = {
        EventType.QUERY,
        EventType.WRITE_ROWS_V1,
        EventType.UPDATE_ROWS_V1,
        EventType.DELETE_ROWS_V1,
        EventType.WRITE_ROWS,
        EventType.UPDATE_ROWS,
        EventType.DELETE_ROWS
    };
    private static final String[] NAMES = {
        "Query_compressed",
        "Write_rows_compressed_v1",
        "Update_rows_compressed_v1",
        "Delete_rows_compressed_v1",
        "Write_rows_compressed",
        "Update_rows_compressed",
        "Delete_rows_compressed"
    };
    private static final int TABLE_ID_AND_FLAGS = 8;
    private static final int ZLIB_MARK = 0x80;
    private static final int LENGTH_WIDTH_MASK = 0x07;

    private CompressedEvents() {}

    static boolean includes(int type) {
        return type >= FIRST_TYPE && type < FIRST_TYPE + PLAIN_TYPES.length;
    }

    static String nameOf(int type) {
        return NAMES[type - FIRST_TYPE];
    }

    static Event inflate(Event event) {
        int type = PLAIN_TYPES[event.type() - FIRST_TYPE];
        ByteReader tail = type == EventType.QUERY ? QueryEvent.text(event) : rows(event, type);
        byte[] head = Arrays.copyOfRange(event.array(), event.start(), tail.position());
        head[Event.TYPE_OFFSET] = (byte) type;

        int mark = tail.uint8();
        if ((mark & ~LENGTH_WIDTH_MASK) != ZLIB_MARK) {
            throw new DecodeException("An event is compressed by an unknown method. Turn log_bin_compress off.");
        }
        long length = 0;
        for (int left = mark & LENGTH_WIDTH_MASK; left > 0; left--) {
            length = length << 8 | tail.uint8();
        }
        // Given all its input at once, zlib takes one call and keeps no window.
        Inflater inflater = new Inflater();
        inflater.setInput(tail.array(), tail.position(), tail.remaining());
        try (InputStream rest = new InflaterInputStream(InputStream.nullInputStream(), inflater, 1)) {
            return Event.readRest(head, head.length + length, rest);
        } catch (IOException e) {
            throw new DecodeException("A compressed event is damaged: " + e.getMessage(), e);
        } finally {
            inflater.end();
        }
    }

    private static ByteReader rows(Event event, int type) {
        ByteReader body = event.body();
        body.skip(TABLE_ID_AND_FLAGS);
        if (type >= EventType.WRITE_ROWS) {
            body.skip(body.uint16() - (long) Short.BYTES);
        }
        long bitmapLength = (body.packed() + 7) / 8;
        boolean update = type == EventType.UPDATE_ROWS_V1 || type == EventType.UPDATE_ROWS;
        body.skip(update ? 2 * bitmapLength : bitmapLength);
        return body;
    }
}
