package dev.tailrace.domain.text;

/**
 * Writes numbers that are not negative in ASCII, eight digits at a time, which is over twice as fast as dividing by
 * ten. Each method writes at an index and returns the index after. It may touch {@link #SLACK} bytes more.
 */
public final class Digits {
    public static final int SLACK = Long.BYTES - 1;

    /** The most digits that always fit a long. */
    public static final int MAX_IN_LONG = 18;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long ZEROS = '0' * EACH_BYTE;
    private static final long[] POWERS_OF_TEN = new long[MAX_IN_LONG + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    /** No two decimals of so many digits read as the same double. */
    private static final int DISTINCT_DIGITS = 15;

    private Digits() {}

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public static int write(byte[] out, int at, long value) {
        if (value >= EIGHT_DIGITS) {
            return writeLast(out, write(out, at, value / EIGHT_DIGITS), spread(value % EIGHT_DIGITS), 8);
        }
        long digits = spread(value);
        // The last digit counts even if it is a zero.
        return writeLast(out, at, digits, 8 - (Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3));
    }

    /** Exactly {@code count} digits, at least one, with zeros in front. The value must fit them. */
    public static int writePadded(byte[] out, int at, long value, int count) {
        if (count > 8) {
            int end = writePadded(out, at, value / EIGHT_DIGITS, count - 8);
            return writeLast(out, end, spread(value % EIGHT_DIGITS), 8);
        }
        return writeLast(out, at, spread(value), count);
    }

    /** The lowest {@code count} hexadecimal digits, from one to eight, in lower case. */
    public static int writeHex(byte[] out, int at, int bits, int count) {
        long halves = (bits >>> 16) | (bits & 0xFFFFL) << 32;
        long bytes = (halves >>> 8 | halves << 16) & 0x00FF_00FF_00FF_00FFL;
        long digits = (bytes >>> 4 | bytes << 8) & 0xF * EACH_BYTE;
        long letters = (digits + 6 * EACH_BYTE) >>> 4 & EACH_BYTE;
        Words.set(out, at, (digits + ZEROS + letters * ('a' - '0' - 10)) >>> (Long.SIZE - Byte.SIZE * count));
        return at + count;
    }

    /**
     * Writes the fewest digits that read back, if they are at most 15 and need no exponent, and otherwise returns -1.
     * Most stored doubles began as such decimals, and this is quick and makes no garbage.
     */
    public static int writeShortDouble(byte[] out, int at, double value) {
        double magnitude = Math.abs(value);
        if (!(magnitude >= 1e-3 && magnitude < 1e7)) {
            return -1;
        }
        int wholeDigits = 0;
        while (powerOfTen(wholeDigits) <= (long) magnitude) {
            wholeDigits++;
        }
        int scale = DISTINCT_DIGITS - wholeDigits;
        double one = (double) powerOfTen(scale);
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

    /** {@code unscaled} has at most 18 digits, and {@code scale} of them go after the point, on top of the room. */
    public static int writeDecimal(byte[] out, int at, long unscaled, int scale) {
        out[at] = '-';
        long magnitude = Math.abs(unscaled);
        long one = powerOfTen(Math.min(scale, MAX_IN_LONG));
        long whole = magnitude / one;
        int point = write(out, unscaled < 0 ? at + 1 : at, whole);
        if (scale == 0) {
            return point;
        }
        out[point] = '.';
        return writePadded(out, point + 1, magnitude - whole * one, scale);
    }

    private static int writeLast(byte[] out, int at, long digits, int count) {
        Words.set(out, at, (digits | ZEROS) >>> (Long.SIZE - Byte.SIZE * count));
        return at + count;
    }

    /** A number below 10^8 as a digit in each byte, the first in the lowest. Each step halves all the lanes at once. */
    private static long spread(long value) {
        long high = (value * 109_951_163) >>> 40; // value / 10,000
        long fours = high | (value - high * 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x7F_0000_007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0xF_000F_000F_000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
