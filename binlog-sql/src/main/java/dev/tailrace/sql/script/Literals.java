package dev.tailrace.sql.script;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.sql.SqlBuffer;
import java.util.Arrays;

/** One image of a row as SQL literals, which lie in one array. A column that the image lacks has an empty one. */
public final class Literals {
    private static final long FNV_PRIME = 0x100_0000_01B3L;

    private byte[] bytes = {};
    private int[] bounds = {0};
    private int count;

    /** Starts on another image, whose ends are then given in the columns' order. */
    public void begin(int start, int columns) {
        if (bounds.length <= columns) {
            bounds = new int[columns + 1];
        }
        bounds[0] = start;
        count = columns;
    }

    public void endColumn(int column, int end) {
        bounds[column + 1] = end;
    }

    public void placeIn(byte[] array) {
        bytes = array;
    }

    public int count() {
        return count;
    }

    public int length(int column) {
        return bounds[column + 1] - bounds[column];
    }

    public int totalLength() {
        return bounds[count] - bounds[0];
    }

    public boolean has(int column) {
        return length(column) > 0;
    }

    public boolean isNull(int column) {
        return startsWith(column, 'N');
    }

    public boolean isNumber(int column) {
        return has(column) && bytes[bounds[column]] >= '-' && bytes[bounds[column]] <= '9';
    }

    public boolean startsWith(int column, char first) {
        return has(column) && bytes[bounds[column]] == first;
    }

    public boolean sameAs(Literals other, int column) {
        return Arrays.equals(
                bytes, bounds[column], bounds[column + 1], other.bytes, other.bounds[column], other.bounds[column + 1]);
    }

    /** Goes on with a hash of 64 bits (FNV-1a). */
    public long hash(int column, long start) {
        long hash = start;
        for (int at = bounds[column]; at < bounds[column + 1]; at++) {
            hash = (hash ^ bytes[at]) * FNV_PRIME;
        }
        return (hash ^ '\n') * FNV_PRIME;
    }

    public void copy(int column, SqlBuffer out) {
        out.put(bytes, bounds[column], length(column));
    }

    public String text(int column) {
        return new String(bytes, bounds[column], length(column), US_ASCII);
    }

    public String text(int column, int longest) {
        return new String(bytes, bounds[column], Math.min(longest, length(column)), US_ASCII);
    }

    byte[] array() {
        return bytes;
    }

    int start(int column) {
        return bounds[column];
    }
}
