package dev.tailrace.format.charset;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.Utf8;

/**
 * Converts one character set to the server's UTF-8. Like the server, it gives {@code ?} for an unassigned code.
 * Thread-safe.
 */
public abstract sealed class Transcoder permits TableTranscoder, WideTranscoder {
    static final char UNASSIGNED = '?';

    private static final int MAX_GROWTH = 3;
    /** A character may be stored as a whole int. */
    private static final int SLACK = Integer.BYTES;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int SHORT_TEXT = 1 << 14;

    private final boolean extendsAscii;

    Transcoder(boolean extendsAscii) {
        this.extendsAscii = extendsAscii;
    }

    /** The length of the code at this index; 1 if the bytes before {@code end} form none. */
    abstract int lengthAt(byte[] bytes, int at, int end);

    abstract int codePointAt(byte[] bytes, int at, int length);

    int endOfWholeCodes(byte[] bytes, int offset, int length) {
        return offset + length;
    }

    /** Whether converting would change nothing, as for most real text in most sets. */
    public final boolean isSameInUtf8(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int at = offset;
        while (at <= end - Long.BYTES && (LittleEndian.int64(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return extendsAscii && at == end;
    }

    /** An array with room for the text in UTF-8. Long text is measured first, so as not to triple it. */
    public final byte[] newBuffer(byte[] bytes, int offset, int length) {
        if (length <= SHORT_TEXT) {
            return new byte[length * MAX_GROWTH + SLACK];
        }
        long size = 0;
        int at = offset;
        int end = endOfWholeCodes(bytes, offset, length);
        while (at < end) {
            int code = lengthAt(bytes, at, end);
            size += Utf8.lengthOf(codePointAt(bytes, at, code));
            at += code;
        }
        return new byte[Utf8.checkedSize(size + SLACK)];
    }

    /** Fills an array from {@link #newBuffer}, and returns how much of it was used. */
    public int toUtf8(byte[] bytes, int offset, int length, byte[] utf8) {
        int size = 0;
        int at = offset;
        int end = endOfWholeCodes(bytes, offset, length);
        while (at < end) {
            int code = lengthAt(bytes, at, end);
            size = Utf8.write(utf8, size, codePointAt(bytes, at, code));
            at += code;
        }
        return size;
    }
}
