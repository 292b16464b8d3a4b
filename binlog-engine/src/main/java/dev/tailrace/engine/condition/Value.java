package dev.tailrace.engine.condition;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A literal or a column's value, in a form that orders as SQL orders its {@link Family}: a number or a run of bytes.
 * One is filled again for each row, so that a test allocates nothing. Only values that agree in family are compared.
 */
final class Value {
    private static final byte[] NONE = new byte[0];

    private long unscaled;
    private int scale;

    /** Whether 2^64 is to be added, as for the upper half of an unsigned type. */
    private boolean high;

    /** A number that the fields above cannot hold. */
    private @Nullable BigDecimal wide;

    private boolean isBytes;
    private byte[] bytes = NONE;
    private int from;
    private int to;
    private byte[] kept = NONE;

    Value number(long value) {
        return number(value, 0);
    }

    Value number(long digits, int decimals) {
        unscaled = digits;
        scale = decimals;
        high = false;
        wide = null;
        return this;
    }

    /** Takes the form of the column's own values if it can, which spares arithmetic on each row. */
    Value number(BigDecimal value, int columnScale) {
        BigDecimal digits = value.movePointRight(columnScale);
        if (digits.stripTrailingZeros().scale() <= 0) {
            BigInteger whole = digits.toBigInteger();
            if (whole.bitLength() < Long.SIZE) {
                return number(whole.longValue(), columnScale);
            }
            if (whole.bitLength() == Long.SIZE && whole.signum() > 0 && columnScale == 0) {
                return unsigned(whole.longValue());
            }
        }
        return wide(value);
    }

    Value wide(BigDecimal value) {
        wide = value;
        return this;
    }

    Value unsigned(long bits) {
        number(bits);
        high = bits < 0;
        return this;
    }

    /** A double's magnitude orders as its bits do, and both zeros become one. */
    Value approximate(double value) {
        long magnitude = Double.doubleToLongBits(Math.abs(value));
        return number(value < 0 ? -magnitude : magnitude);
    }

    /** By its fields, since it may be in no calendar. */
    Value dateTime(int year, int month, int day, int hour, int minute, int second, int micros) {
        long days = (year * 16L + month) * 32 + day;
        return number((((days * 32 + hour) * 64 + minute) * 64 + second) * 1_000_000 + micros);
    }

    Value instant(long epochSecond, int micros) {
        return number(epochSecond * 1_000_000 + micros);
    }

    /** It comes before every date, even those before 1970. */
    Value zeroTimestamp() {
        return number(Long.MIN_VALUE);
    }

    Value bytes(byte[] array) {
        return bytes(array, 0, array.length);
    }

    /** The array is not copied. */
    Value bytes(byte[] array, int offset, int length) {
        isBytes = true;
        bytes = array;
        from = offset;
        to = offset + length;
        return this;
    }

    /** Lets go of a row's array, which may be large. */
    void release() {
        bytes = NONE;
    }

    /** Becomes a copy that outlasts the row's array. */
    void keep(Value other) {
        if (other.isBytes) {
            int length = other.to - other.from;
            kept = kept.length < length ? new byte[length] : kept;
            System.arraycopy(other.bytes, other.from, kept, 0, length);
            bytes(kept, 0, length);
        } else {
            number(other.unscaled, other.scale);
            high = other.high;
            wide = other.wide;
        }
    }

    boolean matches(LikePattern pattern) {
        return pattern.matches(bytes, from, to);
    }

    /** UTF-8 orders by code point. */
    static int compare(Value left, Value right) {
        if (left.isBytes) {
            return Arrays.compareUnsigned(left.bytes, left.from, left.to, right.bytes, right.from, right.to);
        }
        if (left.wide != null || right.wide != null || left.scale != right.scale) {
            return left.decimal().compareTo(right.decimal());
        }
        return left.high == right.high
                ? Long.compare(left.unscaled, right.unscaled)
                : Boolean.compare(left.high, right.high);
    }

    private BigDecimal decimal() {
        if (wide != null) {
            return wide;
        }
        return high ? new BigDecimal(Long.toUnsignedString(unscaled)) : BigDecimal.valueOf(unscaled, scale);
    }
}
