package dev.tailrace.domain.position;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tailrace.domain.text.Digits;
import java.util.UUID;

/** Writes a MySQL GTID set as the server does, into an array: a StringBuilder measured less than half as fast. */
final class GtidSetPrinter {
    /** A comma, a UUID and a colon. */
    private static final int ORIGIN_LENGTH = 38;

    private GtidSetPrinter() {}

    static String print(PackedSet set) {
        byte[] out = new byte[capacity(set)];
        int at = 0;
        for (int i = 0; i < set.size(); i++) {
            TaggedUuid origin = set.origin(i);
            if (i == 0 || !origin.uuid().equals(set.origin(i - 1).uuid())) {
                out[at] = ',';
                at = writeUuid(out, at + 1, origin.uuid());
            }
            if (!origin.tag().isEmpty()) {
                byte[] tag = (":" + origin.tag()).getBytes(ISO_8859_1);
                System.arraycopy(tag, 0, out, at, tag.length);
                at += tag.length;
            }
            at = writeIntervals(out, at, set.bounds(i));
        }
        // The first comma is left out.
        return at == 0 ? "" : new String(out, 1, at - 1, ISO_8859_1);
    }

    private static int capacity(PackedSet set) {
        long capacity = Digits.SLACK;
        for (int i = 0; i < set.size(); i++) {
            long[] bounds = set.bounds(i);
            long widest = bounds[bounds.length - 1] < Digits.powerOfTen(8) ? 9 : 20;
            capacity += ORIGIN_LENGTH + set.origin(i).tag().length() + bounds.length * widest;
        }
        return Math.toIntExact(capacity);
    }

    private static int writeUuid(byte[] out, int at, UUID uuid) {
        long high = uuid.getMostSignificantBits();
        long low = uuid.getLeastSignificantBits();
        int end = Digits.writeHex(out, at, (int) (high >>> 32), 8);
        end = writeGroup(out, end, high >>> 16);
        end = writeGroup(out, end, high);
        end = writeGroup(out, end, low >>> 48);
        end = writeGroup(out, end, low >>> 32);
        return Digits.writeHex(out, end, (int) low, 8);
    }

    private static int writeGroup(byte[] out, int at, long bits) {
        out[at] = '-';
        return Digits.writeHex(out, at + 1, (int) bits, 4);
    }

    private static int writeIntervals(byte[] out, int start, long[] bounds) {
        int at = start;
        for (int i = 0; i < bounds.length; i += 2) {
            out[at] = ':';
            at = Digits.write(out, at + 1, bounds[i]);
            if (bounds[i + 1] - 1 > bounds[i]) {
                out[at] = '-';
                at = Digits.write(out, at + 1, bounds[i + 1] - 1);
            }
        }
        return at;
    }
}
