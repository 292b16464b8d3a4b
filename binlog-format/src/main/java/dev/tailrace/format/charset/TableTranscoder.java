package dev.tailrace.format.charset;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Properties;

/**
 * A character set that needs a table. The table starts with the server's departures from the JDK's charset, and the JDK
 * fills in each other code when it is first met. Threads may race to do so, as they write the same character.
 */
final class TableTranscoder extends Transcoder {
    private static final int FOUR_BYTE_CODES = 0x10000;
    /** gb18030 needs a table for its first 50,400 four-byte codes, and counts through the other planes from here. */
    private static final int FIRST_SUPPLEMENTARY = FOUR_BYTE_CODES + 189_000;

    private final Charset jdk;
    private final char[] table;

    /** The UTF-8 of each short code, with its length in the top byte; 0 until the code is met. */
    private final int[] spelled;

    private final boolean[] leads = new boolean[256];
    private final boolean[] trails = new boolean[256];
    private final int maxBytes;

    TableTranscoder(ServerCharset charset) {
        super(charset != ServerCharset.SWE7);
        jdk = Charset.forName(charset.jdkName);
        maxBytes = charset.maxBytes;
        table = new char[maxBytes == 1 ? 256 : maxBytes == 4 ? FOUR_BYTE_CODES + 50_400 : FOUR_BYTE_CODES];
        spelled = new int[Math.min(table.length, FOUR_BYTE_CODES)];
        switch (charset) {
            case BIG5 -> pairs("A1F9", "407EA1FE");
            case CP932, SJIS -> pairs("819FE0FC", "407E80FC");
            case EUCJPMS, UJIS -> pairs("8E8EA1FE", "A1FE");
            case EUCKR -> pairs("81FE", "415A617A81FE");
            case GB2312 -> pairs("A1F7", "A1FE");
            case GB18030, GBK -> pairs("81FE", "407E80FE");
            default -> {}
        }
        for (String correction : corrections(charset)) {
            correct(correction);
        }
    }

    /** A code of one or two bytes that was met before is one look-up and one store, which is much faster. */
    @Override
    public int toUtf8(byte[] bytes, int offset, int length, byte[] utf8) {
        int size = 0;
        int at = offset;
        int end = offset + length;
        while (at < end) {
            int index = bytes[at] & 0xFF;
            int code = 1;
            if (leads[index] && at + 1 < end && trails[bytes[at + 1] & 0xFF]) {
                index = index << 8 | (bytes[at + 1] & 0xFF);
                code = 2;
            }
            int known = spelled[index];
            if (known != 0) {
                LittleEndian.putInt32(utf8, size, known);
                size += known >>> 24;
            } else {
                code = lengthAt(bytes, at, end);
                size = spell(bytes, at, code, utf8, size);
            }
            at += code;
        }
        return size;
    }

    private int spell(byte[] bytes, int at, int length, byte[] utf8, int size) {
        int end = Utf8.write(utf8, size, codePointAt(bytes, at, length));
        // A high byte that stands alone here may elsewhere begin a code of three or four.
        if (length == 2 || maxBytes <= 2 || bytes[at] >= 0) {
            spelled[index(bytes, at, length)] = (end - size) << 24 | (LittleEndian.int32(utf8, size) & 0xFF_FFFF);
        }
        return end;
    }

    @Override
    int lengthAt(byte[] bytes, int at, int end) {
        if (bytes[at] >= 0 || end - at < 2) {
            return 1;
        }
        int first = bytes[at] & 0xFF;
        if (leads[first] && trails[bytes[at + 1] & 0xFF]) {
            return 2;
        }
        if (maxBytes == 3 && end - at >= 3) {
            return first == 0x8F && trails[bytes[at + 1] & 0xFF] && trails[bytes[at + 2] & 0xFF] ? 3 : 1;
        }
        if (maxBytes == 4 && end - at >= 4) {
            return leads[first] && isDigit(bytes[at + 1]) && leads[bytes[at + 2] & 0xFF] && isDigit(bytes[at + 3])
                    ? 4
                    : 1;
        }
        return 1;
    }

    @Override
    int codePointAt(byte[] bytes, int at, int length) {
        int index = index(bytes, at, length);
        if (index >= table.length) {
            int codePoint = index - FIRST_SUPPLEMENTARY + Character.MIN_SUPPLEMENTARY_CODE_POINT;
            return Character.isSupplementaryCodePoint(codePoint) ? codePoint : UNASSIGNED;
        }
        char known = table[index];
        if (known == 0 && index != 0) {
            String decoded = new String(bytes, at, length, jdk);
            known = decoded.length() == 1 && decoded.charAt(0) != Utf8.REPLACEMENT ? decoded.charAt(0) : UNASSIGNED;
            table[index] = known;
        }
        return known;
    }

    private static int index(byte[] bytes, int at, int length) {
        int first = bytes[at] & 0xFF;
        return switch (length) {
            case 1 -> first;
            case 2 -> first << 8 | (bytes[at + 1] & 0xFF);
            // Three-byte codes all start with 8F, and fit below the two-byte ones.
            case 3 -> (bytes[at + 1] & 0x7F) << 8 | (bytes[at + 2] & 0xFF);
            default ->
                FOUR_BYTE_CODES
                        + ((first - 0x81) * 10 + bytes[at + 1] - '0') * 1260
                        + ((bytes[at + 2] & 0xFF) - 0x81) * 10
                        + (bytes[at + 3] - '0');
        };
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    /** Which bytes start a two-byte code and which end one, each as the first and last byte of its ranges. */
    private void pairs(String leadRanges, String trailRanges) {
        mark(leads, HexFormat.of().parseHex(leadRanges));
        mark(trails, HexFormat.of().parseHex(trailRanges));
    }

    private static void mark(boolean[] members, byte[] ranges) {
        for (int i = 0; i < ranges.length; i += 2) {
            Arrays.fill(members, ranges[i] & 0xFF, (ranges[i + 1] & 0xFF) + 1, true);
        }
    }

    private void correct(String correction) {
        String[] parts = correction.split(":");
        String[] codes = parts[0].split("-");
        int first = index(codes[0]);
        int last = index(codes[codes.length - 1]);
        for (int index = first; index <= last; index++) {
            table[index] = parts[1].equals("?") ? UNASSIGNED : (char) (Integer.parseInt(parts[1], 16) + index - first);
        }
    }

    private static int index(String hexCode) {
        byte[] code = HexFormat.of().parseHex(hexCode);
        return index(code, 0, code.length);
    }

    private static String[] corrections(ServerCharset charset) {
        Properties all = new Properties();
        try (InputStream file = requireNonNull(TableTranscoder.class.getResourceAsStream("corrections.properties"))) {
            all.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String corrections = all.getProperty(charset.serverName);
        return corrections == null ? new String[0] : corrections.split(" ");
    }
}
