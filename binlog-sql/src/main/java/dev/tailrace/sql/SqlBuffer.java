package dev.tailrace.sql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.text.Digits;
import java.math.BigDecimal;
import java.util.Arrays;

/** Bytes that grow into a statement, or into its data. Binary numbers are big-endian. For one thread. */
public final class SqlBuffer {
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    private static final int LONGEST_NUMBER = 20 + Digits.SLACK;

    private byte[] bytes = new byte[128];
    private int length;

    /** Its first {@link #length} bytes count. A later write may replace it. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void cutTo(int shorter) {
        length = shorter;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    public SqlBuffer put(int oneByte) {
        makeRoom(1);
        bytes[length++] = (byte) oneByte;
        return this;
    }

    public SqlBuffer put(String text) {
        return put(text.getBytes(UTF_8));
    }

    public SqlBuffer put(byte[] all) {
        return put(all, 0, all.length);
    }

    public SqlBuffer put(byte[] from, int offset, int count) {
        makeRoom(count);
        System.arraycopy(from, offset, bytes, length, count);
        length += count;
        return this;
    }

    public SqlBuffer putHex(byte[] from, int offset, int count) {
        makeRoom(2L * count);
        for (int i = offset; i < offset + count; i++) {
            bytes[length++] = HEX[from[i] >> 4 & 0xF];
            bytes[length++] = HEX[from[i] & 0xF];
        }
        return this;
    }

    /** In decimal digits, with a point before the last {@code scale} of them. */
    public SqlBuffer putDecimal(long unscaled, int scale) {
        if (unscaled == Long.MIN_VALUE || scale > Digits.MAX_IN_LONG) {
            return put(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
        makeRoom(2 * LONGEST_NUMBER);
        length = Digits.writeDecimal(bytes, length, unscaled, scale);
        return this;
    }

    /** In digits that read back as the same double, and with an exponent, so that they are not taken for a DECIMAL. */
    public SqlBuffer putDouble(double value) {
        makeRoom(2 * LONGEST_NUMBER);
        int end = Digits.writeShortDouble(bytes, length, value);
        if (end >= 0) {
            length = end;
            return put('E').put('0');
        }
        String digits = Double.toString(value);
        return put(digits.indexOf('E') < 0 ? digits + "E0" : digits);
    }

    public SqlBuffer putShort(int value) {
        return put(value >> 8).put(value);
    }

    public SqlBuffer putInt(int value) {
        makeRoom(Integer.BYTES);
        setInt(length, value);
        length += Integer.BYTES;
        return this;
    }

    public SqlBuffer putLong(long value) {
        return putInt((int) (value >> 32)).putInt((int) value);
    }

    public void setInt(int at, int value) {
        bytes[at] = (byte) (value >> 24);
        bytes[at + 1] = (byte) (value >> 16);
        bytes[at + 2] = (byte) (value >> 8);
        bytes[at + 3] = (byte) value;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }

    private void makeRoom(long more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Utf8.checkedSize(Math.max(length + more, Math.min(2L * length, 1 << 30))));
        }
    }
}
