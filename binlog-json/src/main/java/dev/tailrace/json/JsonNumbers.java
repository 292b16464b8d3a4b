package dev.tailrace.json;

import dev.tailrace.domain.text.Digits;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes numbers as Jackson does. Each method writes at an index, may touch {@link #ROOM} bytes from there, and returns
 * the index after the number.
 */
final class JsonNumbers {
    static final int ROOM = 32;

    private JsonNumbers() {}

    static int writeLong(byte[] out, int at, long value) {
        return value < 0 ? NumberOutput.outputLong(value, out, at) : Digits.write(out, at, value);
    }

    /** {@code unscaled} has at most 18 digits, and {@code scale} of them go after the point, on top of the room. */
    static int writeDecimal(byte[] out, int at, long unscaled, int scale) {
        out[at] = '-';
        long magnitude = Math.abs(unscaled);
        long one = Digits.powerOfTen(Math.min(scale, Digits.MAX_IN_LONG));
        long whole = magnitude / one;
        int point = Digits.write(out, unscaled < 0 ? at + 1 : at, whole);
        if (scale == 0) {
            return point;
        }
        out[point] = '.';
        return Digits.writePadded(out, point + 1, magnitude - whole * one, scale);
    }
}
