package dev.tailrace.source.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.text.Digits;
import dev.tailrace.source.core.event.ByteReader;
import java.util.Arrays;

/**
 * The stored form of a DECIMAL: big-endian groups of nine digits, counted outwards from the point, so that the first
 * and last may be shorter. The top bit is flipped, and a negative number has every bit flipped as well.
 */
public final class BinaryDecimal {
    /** What {@link #unscaled} returns for a value of more than 18 digits. */
    static final long TOO_WIDE = Long.MIN_VALUE;

    private static final int GROUP = 9;
    private static final int[] WIDTH_BY_DIGITS = {0, 1, 1, 2, 2, 3, 3, 4, 4, 4};

    private final int[] groupDigits;
    private final int precision;
    private final int scale;

    BinaryDecimal(int precision, int scale) {
        if (precision < 1 || scale > precision) {
            throw new DecodeException("The event is damaged: there is no DECIMAL(" + precision + "," + scale + ").");
        }
        int whole = precision - scale;
        this.precision = precision;
        this.scale = scale;
        groupDigits = new int[(whole + GROUP - 1) / GROUP + (scale + GROUP - 1) / GROUP];
        Arrays.fill(groupDigits, GROUP);
        if (whole % GROUP != 0) {
            groupDigits[0] = whole % GROUP;
        }
        if (scale % GROUP != 0) {
            groupDigits[groupDigits.length - 1] = scale % GROUP;
        }
    }

    /** Reads a byte of precision, a byte of scale and then the digits, as user variables and JSON store them. */
    public static String read(ByteReader in) {
        BinaryDecimal format = new BinaryDecimal(in.uint8(), in.uint8());
        return new String(format.spell(in.array(), in.skip(format.width())), US_ASCII);
    }

    int width() {
        int width = 0;
        for (int digits : groupDigits) {
            width += WIDTH_BY_DIGITS[digits];
        }
        return width;
    }

    long unscaled(byte[] bytes, int start) {
        long value = 0;
        int at = start;
        for (int digits : groupDigits) {
            if (value >= Digits.powerOfTen(Digits.MAX_IN_LONG - digits)) {
                return TOO_WIDE;
            }
            value = value * Digits.powerOfTen(digits) + group(bytes, start, at, digits);
            at += WIDTH_BY_DIGITS[digits];
        }
        return bytes[start] < 0 ? value : -value;
    }

    /** In ASCII, as the server prints it. */
    byte[] spell(byte[] bytes, int start) {
        // Two places in front, for a sign and the zero of "0.5".
        byte[] text = new byte[2 + precision + 1 + Digits.SLACK];
        text[1] = '0';
        int point = 2 + precision - scale;
        int end = 2;
        int at = start;
        boolean zero = true;
        for (int digits : groupDigits) {
            if (end == point) {
                text[end++] = '.';
            }
            long group = group(bytes, start, at, digits);
            zero &= group == 0;
            at += WIDTH_BY_DIGITS[digits];
            end = Digits.writePadded(text, end, group, digits);
        }
        int first = 1;
        while (first < point - 1 && text[first] == '0') {
            first++;
        }
        if (bytes[start] >= 0 && !zero) {
            text[--first] = '-';
        }
        return Arrays.copyOfRange(text, first, end);
    }

    private static long group(byte[] bytes, int start, int at, int digits) {
        int bits = Byte.SIZE * WIDTH_BY_DIGITS[digits];
        long group = Numbers.bigEndian(bytes, at, WIDTH_BY_DIGITS[digits]);
        if (at == start) {
            group ^= 1L << (bits - 1);
        }
        if (bytes[start] >= 0) {
            group ^= (1L << bits) - 1;
        }
        if (group >= Digits.powerOfTen(digits)) {
            throw ValueReader.damaged("a DECIMAL has too many digits");
        }
        return group;
    }
}
