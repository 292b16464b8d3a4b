package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.text.Digits;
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

    private final Group[] groups;
    private final int precision;
    private final int scale;

    /**
     * @param offset of its bytes within the value
     * @param flip the bits that are stored flipped in a positive number
     */
    private record Group(int digits, int offset, int width, long flip, long limit) {
        Group(int digits, int offset, int width) {
            this(digits, offset, width, offset == 0 ? 1L << (Byte.SIZE * width - 1) : 0, Digits.powerOfTen(digits));
        }

        /** @param sign all ones if the number is negative, and otherwise 0 */
        long read(byte[] bytes, int start, long sign) {
            long inverted = sign >>> (Long.SIZE - Byte.SIZE * width);
            long value = Numbers.bigEndian(bytes, start + offset, width) ^ flip ^ inverted;
            if (value >= limit) {
                throw ValueReader.damaged("a DECIMAL has too many digits");
            }
            return value;
        }
    }

    BinaryDecimal(int precision, int scale) {
        if (precision < 1 || scale > precision) {
            throw new DecodeException("The event is damaged: there is no DECIMAL(" + precision + "," + scale + ").");
        }
        int whole = precision - scale;
        this.precision = precision;
        this.scale = scale;
        groups = new Group[(whole + GROUP - 1) / GROUP + (scale + GROUP - 1) / GROUP];
        int offset = 0;
        int left = precision;
        for (int i = 0; i < groups.length; i++) {
            int digits = i == 0 && whole % GROUP != 0 ? whole % GROUP : Math.min(left, GROUP);
            groups[i] = new Group(digits, offset, WIDTH_BY_DIGITS[digits]);
            offset += WIDTH_BY_DIGITS[digits];
            left -= digits;
        }
    }

    /** Reads a byte of precision, a byte of scale and then the digits, as user variables and JSON store them. */
    public static String read(ByteReader in) {
        BinaryDecimal format = new BinaryDecimal(in.uint8(), in.uint8());
        return new String(format.spell(in.array(), in.skip(format.width())), US_ASCII);
    }

    int width() {
        Group last = groups[groups.length - 1];
        return last.offset + last.width;
    }

    long unscaled(byte[] bytes, int start) {
        long sign = signOf(bytes, start);
        long value = 0;
        for (Group group : groups) {
            if (precision > Digits.MAX_IN_LONG && value >= Digits.powerOfTen(Digits.MAX_IN_LONG - group.digits)) {
                return TOO_WIDE;
            }
            value = value * group.limit + group.read(bytes, start, sign);
        }
        return (value ^ sign) - sign;
    }

    /** In ASCII, as the server prints it. */
    byte[] spell(byte[] bytes, int start) {
        // Two places in front, for a sign and the zero of "0.5".
        byte[] text = new byte[2 + precision + 1 + Digits.SLACK];
        text[1] = '0';
        int point = 2 + precision - scale;
        int end = 2;
        long sign = signOf(bytes, start);
        boolean zero = true;
        for (Group group : groups) {
            if (end == point) {
                text[end++] = '.';
            }
            long value = group.read(bytes, start, sign);
            zero &= value == 0;
            end = Digits.writePadded(text, end, value, group.digits);
        }
        int first = 1;
        while (first < point - 1 && text[first] == '0') {
            first++;
        }
        if (sign < 0 && !zero) {
            text[--first] = '-';
        }
        return Arrays.copyOfRange(text, first, end);
    }

    private static long signOf(byte[] bytes, int start) {
        return ~bytes[start] >> 7;
    }
}
