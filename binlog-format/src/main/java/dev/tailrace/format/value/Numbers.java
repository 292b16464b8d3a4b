package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.LittleEndian;

/** Arithmetic that several formats share. */
final class Numbers {
    private Numbers() {}

    /** An unsigned integer of up to eight bytes. */
    static long bigEndian(byte[] bytes, int at, int width) {
        return Long.reverseBytes(LittleEndian.unsigned(bytes, at, width)) >>> (Long.SIZE - Byte.SIZE * width);
    }

    static long signExtend(long bits, int width) {
        int unused = Long.SIZE - Byte.SIZE * width;
        return bits << unused >> unused;
    }
}
