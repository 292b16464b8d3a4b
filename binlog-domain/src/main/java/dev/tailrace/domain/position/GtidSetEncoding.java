package dev.tailrace.domain.position;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.error.DecodeException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;

/**
 * MySQL's binary form of a GTID set, in little-endian 64-bit numbers: a header with the count of origins, then for each
 * its UUID, its tag (tagged format only), its count of intervals, and each interval's start and exclusive end.
 */
final class GtidSetEncoding {
    /** The tagged format has a 1 in the header's first and last bytes, and the count between them. */
    private static final long TAGGED = 0x0100_0000_0000_0001L;

    private static final long FORMAT_BYTES = 0xFF00_0000_0000_00FFL;
    private static final int UUID_BYTES = 16;

    private GtidSetEncoding() {}

    static byte[] encode(PackedSet set) {
        int tagBytes = 0;
        int length = Long.BYTES;
        for (int i = 0; i < set.size(); i++) {
            tagBytes += set.origin(i).tag().length();
            length += UUID_BYTES + Long.BYTES * (1 + set.bounds(i).length);
        }
        boolean tagged = tagBytes > 0;
        ByteBuffer out = ByteBuffer.allocate(tagged ? length + set.size() + tagBytes : length)
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putLong(tagged ? TAGGED | ((long) set.size() << Byte.SIZE) : set.size());
        for (int i = 0; i < set.size(); i++) {
            TaggedUuid origin = set.origin(i);
            out.putLong(Long.reverseBytes(origin.uuid().getMostSignificantBits()));
            out.putLong(Long.reverseBytes(origin.uuid().getLeastSignificantBits()));
            if (tagged) {
                // The length is a variable-length integer, whose one-byte form is twice its value.
                out.put((byte) (origin.tag().length() * 2)).put(origin.tag().getBytes(US_ASCII));
            }
            out.putLong(set.bounds(i).length / 2);
            for (long point : set.bounds(i)) {
                out.putLong(point);
            }
        }
        return out.array();
    }

    /** Nothing is allocated on the word of a count, so a damaged one just runs into the end of the bytes. */
    static PackedSet decode(ByteBuffer in) {
        in.order(ByteOrder.LITTLE_ENDIAN);
        PackedSet.Builder set = new PackedSet.Builder();
        try {
            long header = in.getLong();
            boolean tagged = (header & FORMAT_BYTES) == TAGGED;
            if (!tagged && header >>> 56 != 0) {
                throw damaged("its header, 0x" + Long.toHexString(header) + ", is of no known format");
            }
            for (long origins = tagged ? (header & ~FORMAT_BYTES) >>> Byte.SIZE : header; origins > 0; origins--) {
                UUID uuid = new UUID(Long.reverseBytes(in.getLong()), Long.reverseBytes(in.getLong()));
                readIntervals(in, new TaggedUuid(uuid, tagged ? readTag(in) : ""), set);
            }
        } catch (BufferUnderflowException e) {
            throw new DecodeException("A binary GTID set is damaged: it ends too early", e);
        }
        if (in.hasRemaining()) {
            throw damaged(in.remaining() + " bytes follow its end");
        }
        return set.build();
    }

    private static String readTag(ByteBuffer in) {
        int twiceLength = Byte.toUnsignedInt(in.get());
        byte[] bytes = new byte[twiceLength / 2];
        in.get(bytes);
        String tag = new String(bytes, US_ASCII);
        if (twiceLength % 2 != 0 || !TaggedUuid.isTag(tag)) {
            throw damaged("a tag is not " + TaggedUuid.TAG_FORM);
        }
        return tag;
    }

    private static void readIntervals(ByteBuffer in, TaggedUuid origin, PackedSet.Builder set) {
        long previousEnd = 0;
        for (long intervals = in.getLong(); intervals != 0; intervals--) {
            long start = in.getLong();
            long end = in.getLong();
            if (start <= previousEnd || end <= start) {
                throw damaged("the intervals of " + origin.uuid() + " are not positive and ascending");
            }
            set.add(origin, start, end - 1);
            previousEnd = end;
        }
    }

    private static DecodeException damaged(String reason) {
        return new DecodeException("A binary GTID set is damaged: " + reason);
    }
}
