package dev.tailrace.engine.verify;

import dev.tailrace.domain.bytes.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What one side has shown of one row, as bytes that can wait on disk: a header, the key, and a slot for each other value.
 * A slot is a {@link Tags tag} and eight bytes. Sightings are equal if they are of the same table and key.
 */
final class Sighting {
    static final int SLOT = 1 + Long.BYTES;

    private static final int KIND = 0;
    private static final int EARLY = 1;
    private static final int HASH = 2;
    private static final int KEY_END = 6;
    private static final int TABLE = 10;
    static final int HEADER = 14;

    private static final Kind[] KINDS = Kind.values();

    enum Kind {
        /** The mirror holds this row. */
        HELD,
        /** The source's copy has it. */
        COPIED,
        /** It has come to be in the source, with nothing known of the values that it lacks. */
        WRITTEN,
        /** It has these values in the source, and keeps those that it lacks. */
        PATCHED,
        /** The source has no row of this key; or, of a table without a key, one such row fewer. */
        GONE
    }

    private final byte[] bytes;

    Sighting(byte[] bytes) {
        this.bytes = bytes;
    }

    /**
     * Fills in the header of bytes that have the rest.
     *
     * @param early whether the table's copy had yet to end
     */
    @SuppressWarnings("EnumOrdinal") // The bytes never outlast the process.
    static Sighting seal(byte[] bytes, int keyEnd, int table, Kind kind, boolean early, CRC32C scratch) {
        bytes[KIND] = (byte) kind.ordinal();
        bytes[EARLY] = (byte) (early ? 1 : 0);
        LittleEndian.putInt32(bytes, KEY_END, keyEnd);
        LittleEndian.putInt32(bytes, TABLE, table);
        scratch.reset();
        scratch.update(bytes, TABLE, keyEnd - TABLE);
        LittleEndian.putInt32(bytes, HASH, (int) scratch.getValue() * 0x9E37_79B9);
        return new Sighting(bytes);
    }

    byte[] bytes() {
        return bytes;
    }

    Kind kind() {
        return KINDS[bytes[KIND]];
    }

    boolean isEarly() {
        return bytes[EARLY] != 0;
    }

    int table() {
        return LittleEndian.int32(bytes, TABLE);
    }

    /** Equal for the same key, whatever the table's number. */
    ByteBuffer key() {
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, HEADER, keyEnd()));
    }

    int slots() {
        return (bytes.length - keyEnd()) / SLOT;
    }

    boolean knows(int slot) {
        return bytes[start(slot)] != Tags.UNKNOWN;
    }

    /** Whether both know the value, and disagree on it. */
    boolean contradicts(Sighting other, int slot) {
        int at = start(slot);
        int otherAt = other.start(slot);
        return knows(slot)
                && other.knows(slot)
                && !Arrays.equals(bytes, at, at + SLOT, other.bytes, otherAt, otherAt + SLOT);
    }

    boolean hasValuesOf(Sighting other) {
        return Arrays.equals(bytes, keyEnd(), bytes.length, other.bytes, other.keyEnd(), other.bytes.length);
    }

    /** Takes the values that it lacks from an earlier sighting. */
    void fillFrom(Sighting earlier) {
        for (int slot = 0; slot < slots(); slot++) {
            if (!knows(slot)) {
                System.arraycopy(earlier.bytes, earlier.start(slot), bytes, start(slot), SLOT);
            }
        }
    }

    private int start(int slot) {
        return keyEnd() + slot * SLOT;
    }

    private int keyEnd() {
        return LittleEndian.int32(bytes, KEY_END);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sighting that
                && Arrays.equals(bytes, TABLE, keyEnd(), that.bytes, TABLE, that.keyEnd());
    }

    @Override
    public int hashCode() {
        return LittleEndian.int32(bytes, HASH);
    }
}
