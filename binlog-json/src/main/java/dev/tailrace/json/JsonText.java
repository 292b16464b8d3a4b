package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.text.Words;

/** Turns the server's UTF-8 into the inside of a JSON string, in UTF-8 that is valid whatever came in. */
final class JsonText {
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = EACH_BYTE << 7;
    private static final int LONGEST_ESCAPE = 6;
    private static final String SHORT_ESCAPES = "btn\0fr";

    private static final int SURROGATES = 0xEDA0;

    private JsonText() {}

    static int roomFor(int length) {
        return length * LONGEST_ESCAPE + Long.BYTES;
    }

    /** A whole JSON string, for a name that is encoded once and written many times. */
    static String quote(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        byte[] out = new byte[roomFor(utf8.length)];
        int length = (int) copy(utf8, 0, utf8.length, utf8.length, out, 0, true);
        return '"' + new String(out, 0, length, UTF_8) + '"';
    }

    /**
     * Copies the characters that start before {@code stop}; the last may reach as far as {@code end}. Eight bytes are
     * copied at a time, and kept up to the first that needs a closer look.
     *
     * @return the next index to read in the high half, and the next to write in the low half
     */
    static long copy(byte[] in, int start, int stop, int end, byte[] out, int outStart, boolean escapeQuotes) {
        int from = start;
        int to = outStart;
        int lastWord = in.length - Long.BYTES;
        while (from < stop) {
            if (from <= lastWord) {
                long word = Words.get(in, from);
                Words.set(out, to, word);
                long special = specialBytes(word);
                int left = stop - from;
                // The shift drops what lies past the text.
                if (left <= Long.BYTES && (special << (Long.SIZE - Byte.SIZE * left)) == 0) {
                    return (long) stop << 32 | (to + left);
                }
                if (special == 0) {
                    from += Long.BYTES;
                    to += Long.BYTES;
                    continue;
                }
                int plain = Long.numberOfTrailingZeros(special) >>> 3;
                from += plain;
                to += plain;
                // An accented letter among ASCII ones has been copied with the word.
                if (plain < Long.BYTES - 2 && plain + 2 <= left && isLoneLetter(word >>> (Byte.SIZE * plain))) {
                    from += 2;
                    to += 2;
                    continue;
                }
            }
            byte first = in[from];
            if (first >= 0) {
                to = writeAscii(out, to, first, escapeQuotes);
                from++;
                continue;
            }
            int run = endOfScript(in, from, Math.min(stop, end - 2)) - from;
            if (run > 0) {
                System.arraycopy(in, from, out, to, run);
                from += run;
                to += run;
            } else {
                int length = Utf8.lengthAt(in, from, end);
                to = writeNonAscii(out, to, length == 0 ? Utf8.REPLACEMENT : Utf8.codePointAt(in, from, length));
                from += Math.max(length, 1);
            }
        }
        return (long) from << 32 | to;
    }

    /**
     * Passes over what most scripts are made of, and can be copied as it is: spaces, and sound characters of two and
     * three bytes. It looks up to two bytes past {@code stop}.
     */
    private static int endOfScript(byte[] in, int start, int stop) {
        int at = start;
        while (at < stop) {
            int pair = (in[at] & 0xFF) << 8 | (in[at + 1] & 0xFF);
            if ((pair & 0xE0C0) == 0xC080 && pair >= 0xC280) {
                at += 2;
            } else if ((pair & 0xF0C0) == 0xE080
                    && pair >= 0xE0A0
                    && (pair & 0xFFE0) != SURROGATES
                    && (in[at + 2] & 0xC0) == 0x80) {
                at += 3;
            } else if (pair >> 8 == ' ') {
                at++;
            } else {
                break;
            }
        }
        return at;
    }

    /** Whether the bytes begin with a sound character of two bytes, and then an ASCII one. */
    private static boolean isLoneLetter(long bytes) {
        return (bytes & 0x80_C0_E0) == 0x00_80_C0 && (bytes & 0x1E) != 0;
    }

    /** Sets the high bit of the first control character, quote, backslash or non-ASCII byte, and of none before it. */
    private static long specialBytes(long word) {
        long control = word - ' ' * EACH_BYTE;
        long quote = (word ^ '"' * EACH_BYTE) - EACH_BYTE;
        long backslash = (word ^ '\\' * EACH_BYTE) - EACH_BYTE;
        return (word | control | quote | backslash) & HIGH_BITS;
    }

    private static int writeAscii(byte[] out, int at, byte ascii, boolean escapeQuotes) {
        if (ascii >= ' ' && (!escapeQuotes || (ascii != '"' && ascii != '\\'))) {
            out[at] = ascii;
            return at + 1;
        }
        int letter = ascii >= ' ' ? ascii : ascii >= '\b' && ascii <= '\r' ? SHORT_ESCAPES.charAt(ascii - '\b') : 0;
        if (letter == 0) {
            return writeEscape(out, at, ascii);
        }
        out[at] = '\\';
        out[at + 1] = (byte) letter;
        return at + 2;
    }

    /** A surrogate has no valid UTF-8, but JSON can name it. */
    private static int writeNonAscii(byte[] out, int at, int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE
                ? writeEscape(out, at, codePoint)
                : Utf8.write(out, at, codePoint);
    }

    static int writeEscape(byte[] out, int at, int unit) {
        out[at] = '\\';
        out[at + 1] = 'u';
        for (int digit = 0; digit < 4; digit++) {
            out[at + 2 + digit] = (byte) "0123456789ABCDEF".charAt(unit >> (12 - 4 * digit) & 0xF);
        }
        return at + LONGEST_ESCAPE;
    }
}
