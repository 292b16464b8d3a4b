package dev.tailrace.format.rows;

/** The log's bitmaps, which start at the low bit of their first byte. */
final class Bitmaps {
    private Bitmaps() {}

    static int width(int bits) {
        return (bits + 7) / 8;
    }

    static boolean isSet(byte[] bytes, int start, int bit) {
        return (bytes[start + (bit >> 3)] >> (bit & 7) & 1) != 0;
    }
}
