package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.bytes.LittleEndian;

/**
 * A view of a value in MySQL's binary JSON. A container has its count and size, an entry for each key, an entry for
 * each value, and then the data. Edits in place leave holes in the data, so only the entries' offsets can be trusted.
 */
final class StoredJson implements JsonNode {
    static final int SMALL_OBJECT = 0;
    static final int LARGE_OBJECT = 1;
    static final int SMALL_ARRAY = 2;
    static final int LARGE_ARRAY = 3;
    static final int LITERAL = 4;
    static final int INT16 = 5;
    static final int UINT16 = 6;
    static final int INT32 = 7;
    static final int UINT32 = 8;
    static final int INT64 = 9;
    static final int UINT64 = 10;
    static final int DOUBLE = 11;
    static final int STRING = 12;
    static final int OPAQUE = 15;

    private static final StoredJson NULL = new StoredJson(LITERAL, new byte[1], 0, 1);

    final int type;
    private final byte[] bytes;
    private final int start;
    private final int end;
    private final int offsetWidth;
    private final int size;

    private StoredJson(int type, byte[] bytes, int start, int end) {
        this.type = type;
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        offsetWidth = type == LARGE_OBJECT || type == LARGE_ARRAY ? 4 : 2;
        long count = type <= LARGE_ARRAY ? data().unsigned(offsetWidth) : 0;
        if (type <= LARGE_ARRAY && 2L * offsetWidth + count * (keyEntryWidth() + 1 + offsetWidth) > end - start) {
            throw ValueReader.damaged("a JSON container is too short for its " + count + " entries");
        }
        size = (int) count;
    }

    /**
     * The rest of the cursor, which does not move. No bytes at all are JSON null, as in a column added without a
     * default.
     */
    static StoredJson document(ByteReader in) {
        int at = in.position();
        return in.hasRemaining()
                ? new StoredJson(in.array()[at] & 0xFF, in.array(), at + 1, at + in.remaining())
                : NULL;
    }

    /** A new cursor from the start of the value. It may run on past the value's end. */
    ByteReader data() {
        return new ByteReader(bytes, start, end);
    }

    @Override
    public boolean isObject() {
        return type == SMALL_OBJECT || type == LARGE_OBJECT;
    }

    @Override
    public boolean isArray() {
        return type == SMALL_ARRAY || type == LARGE_ARRAY;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public ByteReader key(int index) {
        int entry = start + 2 * offsetWidth + index * keyEntryWidth();
        return new ByteReader(bytes, follow(entry), end).slice(LittleEndian.uint16(bytes, entry + offsetWidth));
    }

    @Override
    public JsonNode child(int index) {
        int entry = start + 2 * offsetWidth + size * keyEntryWidth() + index * (1 + offsetWidth);
        int childType = bytes[entry] & 0xFF;
        boolean inlined = childType >= LITERAL && childType <= (offsetWidth == 4 ? UINT32 : UINT16);
        return new StoredJson(childType, bytes, inlined ? entry + 1 : follow(entry + 1), end);
    }

    private int keyEntryWidth() {
        return isObject() ? offsetWidth + 2 : 0;
    }

    private int follow(int offsetAt) {
        long offset = LittleEndian.unsigned(bytes, offsetAt, offsetWidth);
        if (offset > end - start) {
            throw ValueReader.damaged("an offset in a JSON document points past its end");
        }
        return start + (int) offset;
    }
}
