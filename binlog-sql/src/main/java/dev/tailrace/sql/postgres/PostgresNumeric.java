package dev.tailrace.sql.postgres;

import dev.tailrace.sql.SqlBuffer;

/** The binary form of {@code numeric}: digits in base 10,000, aligned at the point. */
final class PostgresNumeric {
    private static final int DIGITS_IN_GROUP = 4;
    private static final int NEGATIVE = 0x4000;

    private PostgresNumeric() {}

    /** Writes the length, and then a number such as {@code -0.50}. The server drops the groups that are zero at each end. */
    static void write(SqlBuffer out, byte[] ascii, int offset, int length) {
        int end = offset + length;
        int start = ascii[offset] == '-' ? offset + 1 : offset;
        int point = start;
        while (point < end && ascii[point] != '.') {
            point++;
        }
        int scale = Math.max(end - point - 1, 0);
        int whole = (point - start + DIGITS_IN_GROUP - 1) / DIGITS_IN_GROUP;
        int groups = whole + (scale + DIGITS_IN_GROUP - 1) / DIGITS_IN_GROUP;
        out.putInt(Short.BYTES * (4 + groups)).putShort(groups).putShort(whole - 1);
        out.putShort(start > offset ? NEGATIVE : 0).putShort(scale);
        int at = point - DIGITS_IN_GROUP * whole;
        for (int group = 0; group < groups; group++) {
            at += at == point ? 1 : 0;
            int value = 0;
            for (int stop = at + DIGITS_IN_GROUP; at < stop; at++) {
                value = 10 * value + (at >= start && at < end ? ascii[at] - '0' : 0);
            }
            out.putShort(value);
        }
    }
}
