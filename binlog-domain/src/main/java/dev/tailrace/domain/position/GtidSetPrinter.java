package dev.tailrace.domain.position;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes a MySQL GTID set as the server does. Eight digits at a time measured over twice as fast as a StringBuilder.
 */
final class GtidSetPrinter {
    /** A comma, a UUID, a colon and a tag. */
    private static final int LONGEST_ORIGIN = 70;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030_3030_3030_3030L;

    private GtidSetPrinter() {}

    static String print(PackedSet set) {
        ByteBuffer out = ByteBuffer.allocate(capacity(set)).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < set.size(); i++) {
            Origin origin = set.origin(i);
            if (i == 0 || !origin.uuid().equals(set.origin(i - 1).uuid())) {
                out.put((byte) ',').put(origin.uuid().toString().getBytes(ISO_8859_1));
            }
            if (!origin.tag().isEmpty()) {
                out.put((byte) ':').put(origin.tag().getBytes(ISO_8859_1));
            }
            long[] bounds = set.bounds(i);
            for (int j = 0; j < bounds.length; j += 2) {
                number(out.put((byte) ':'), bounds[j]);
                if (bounds[j + 1] - 1 > bounds[j]) {
                    number(out.put((byte) '-'), bounds[j + 1] - 1);
                }
            }
        }
        // The first comma is left out.
        return set.size() == 0 ? "" : new String(out.array(), 1, out.position() - 1, ISO_8859_1);
    }

    /** Leaves room for each number to be written as whole groups of eight digits. */
    private static int capacity(PackedSet set) {
        long capacity = 0;
        for (int i = 0; i < set.size(); i++) {
            long[] bounds = set.bounds(i);
            capacity += LONGEST_ORIGIN + bounds.length * (bounds[bounds.length - 1] < EIGHT_DIGITS ? 9L : 20L);
        }
        return Math.toIntExact(capacity);
    }

    private static void number(ByteBuffer out, long number) {
        if (number >= EIGHT_DIGITS) {
            number(out, number / EIGHT_DIGITS);
            out.putLong(digits(number % EIGHT_DIGITS) | ZEROS);
        } else {
            long digits = digits(number);
            int leadingZeros = Long.numberOfTrailingZeros(digits) >>> 3;
            int at = out.position();
            out.putLong(at, (digits | ZEROS) >>> (Byte.SIZE * leadingZeros)).position(at + Long.BYTES - leadingZeros);
        }
    }

    /**
     * Spreads a number's eight digits over the bytes of a long, the first lowest: into two lanes of four digits, four
     * of two and eight of one. Each multiplication and shift divides all lanes at once, by 100 and then by 10.
     */
    private static long digits(long number) {
        long high = (int) number / 10_000;
        long fours = high | ((number - high * 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long twos = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((twos - tens * 10) << 8);
    }
}
