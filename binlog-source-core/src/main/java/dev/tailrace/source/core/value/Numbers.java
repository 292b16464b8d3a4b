package dev.tailrace.source.core.value;

import dev.tailrace.source.core.event.LittleEndian;

/** Arithmetic that several formats share. */
final class Numbers {
    private static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private Numbers() {}

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** An unsigned integer of up to eight bytes. */
    static long bigEndian(byte[] bytes, int at, int width) {
        return Long.reverseBytes(LittleEndian.unsigned(bytes, at, width)) >>> (Long.SIZE - Byte.SIZE * width);
    }

    static long signExtend(long bits, int width) {
        int unused = Long.SIZE - Byte.SIZE * width;
        return bits << unused >> unused;
    }
}
