package dev.tailrace.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tailrace.domain.text.Digits;
import dev.tailrace.domain.text.Subnormals;

/**
 * Writes numbers as Jackson does. A method that writes at an index may touch {@link #ROOM} bytes from there, and
 * returns the index after the number.
 */
final class JsonNumbers {
    static final int ROOM = 32;

    /** No two decimals of so many digits read as the same double. */
    private static final int DISTINCT_DIGITS = 15;

    private JsonNumbers() {}

    /** In the fewest digits that read back. */
    static String spell(double value) {
        return Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
    }

    static String spell(float value) {
        return Subnormals.include(value) ? Subnormals.spell(value) : NumberOutput.toString(value, true);
    }

    /**
     * Writes what {@link #spell(double)} gives, if that has no exponent and at most 15 digits, and otherwise returns -1.
     * Most stored doubles began as such decimals, and this takes half the time and makes no garbage.
     */
    static int writeShortDouble(byte[] out, int at, double value) {
        double magnitude = Math.abs(value);
        if (!(magnitude >= 1e-3 && magnitude < 1e7)) {
            return -1;
        }
        int wholeDigits = 0;
        while (Digits.powerOfTen(wholeDigits) <= (long) magnitude) {
            wholeDigits++;
        }
        int scale = DISTINCT_DIGITS - wholeDigits;
        double one = (double) Digits.powerOfTen(scale);
        double unscaled = Math.rint(value * one);
        // Both operands are exact, so the division rounds just as reading the decimal would.
        if (unscaled / one != value) {
            return -1;
        }
        int end = writeDecimal(out, at, (long) unscaled, scale);
        while (out[end - 1] == '0' && out[end - 2] != '.') {
            end--;
        }
        return end;
    }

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
