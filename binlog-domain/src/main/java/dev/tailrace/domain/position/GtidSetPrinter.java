package dev.tailrace.domain.position;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Writes a MySQL GTID set as the server does. It fills bytes itself, as a StringBuilder measured half as fast. */
final class GtidSetPrinter {
    /** The digits of 00 to 99. */
    private static final byte[] PAIRS = new byte[200];

    private static final long[] POWERS_OF_TEN = new long[19];

    /** A comma, a UUID, a colon and a tag. */
    private static final int LONGEST_ORIGIN = 70;

    static {
        for (int i = 0; i < 100; i++) {
            PAIRS[2 * i] = (byte) ('0' + i / 10);
            PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
        }
        for (int i = 0; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = i == 0 ? 1 : POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private GtidSetPrinter() {}

    static String print(PackedSet set) {
        byte[] out = new byte[capacity(set)];
        int at = 0;
        for (int i = 0; i < set.size(); i++) {
            Origin origin = set.origin(i);
            if (i == 0 || !origin.uuid().equals(set.origin(i - 1).uuid())) {
                at = word(',', origin.uuid().toString(), out, at);
            }
            if (!origin.tag().isEmpty()) {
                at = word(':', origin.tag(), out, at);
            }
            long[] bounds = set.bounds(i);
            for (int j = 0; j < bounds.length; j += 2) {
                at = number(':', bounds[j], out, at);
                if (bounds[j + 1] - 1 > bounds[j]) {
                    at = number('-', bounds[j + 1] - 1, out, at);
                }
            }
        }
        return at == 0 ? "" : new String(out, 1, at - 1, ISO_8859_1); // Without the first comma.
    }

    private static int capacity(PackedSet set) {
        long capacity = 0;
        for (int i = 0; i < set.size(); i++) {
            long[] bounds = set.bounds(i);
            capacity += LONGEST_ORIGIN + bounds.length * (1L + digits(bounds[bounds.length - 1]));
        }
        return Math.toIntExact(capacity);
    }

    private static int word(char separator, String word, byte[] out, int at) {
        out[at] = (byte) separator;
        System.arraycopy(word.getBytes(ISO_8859_1), 0, out, at + 1, word.length());
        return at + 1 + word.length();
    }

    private static int number(char separator, long number, byte[] out, int at) {
        int end = at + 1 + digits(number);
        int next = end;
        for (long rest = number; rest > 0; rest /= 100) {
            int pair = 2 * (int) (rest % 100);
            out[--next] = PAIRS[pair + 1];
            out[--next] = PAIRS[pair];
        }
        out[at] = (byte) separator; // Last, because it replaces the zero in front of an odd number of digits.
        return end;
    }

    /** The count of bits times log10(2) is the count of digits, or one short. */
    private static int digits(long number) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(number)) * 1233) >>> 12;
        return number < POWERS_OF_TEN[estimate] ? estimate : estimate + 1;
    }
}
