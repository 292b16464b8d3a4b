package dev.tailrace.source.mysql;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.MySqlGtid;
import java.util.UUID;

/** Reads the GTID out of the two kinds of event that carry one. */
final class GtidEvents {
    private static final int UUID_FIELD = 1;
    private static final int NUMBER_FIELD = 2;
    private static final int TAG_FIELD = 3;
    private static final int COMMIT_TIME_FIELD = 6;
    private static final int ORIGINAL_COMMIT_TIME_FIELD = 7;
    private static final int LOGICAL_CLOCK_BYTES = 17;
    private static final int TIME_BYTES = 7;
    private static final long ORIGINAL_TIME_FOLLOWS = 1L << 55;

    private GtidEvents() {}

    static MySqlGtid plain(ByteReader body) {
        body.skip(1); // flags
        UUID uuid = new UUID(Long.reverseBytes(body.int64()), Long.reverseBytes(body.int64()));
        return new MySqlGtid(uuid, "", body.int64());
    }

    /**
     * The event of 8.3 and later: numbered fields, in which even each byte of the UUID is a variable-length integer.
     */
    static MySqlGtid tagged(ByteReader body) {
        for (int i = 0; i < 5; i++) {
            varint(body); // format version, size, last mandatory field, then the flags with their field number
        }
        expectField(body, UUID_FIELD);
        UUID uuid = new UUID(uuidHalf(body), uuidHalf(body));
        expectField(body, NUMBER_FIELD);
        long number = varint(body) >>> 1; // The lowest bit is the sign.
        expectField(body, TAG_FIELD);
        return new MySqlGtid(uuid, body.utf8(varint(body)), number);
    }

    /** The time of the commit on its origin; 0 before MySQL 8.0. */
    static long plainCommitMicros(ByteReader body) {
        body.skip(1 + 2 * Long.BYTES + Long.BYTES); // flags, UUID and number
        if (body.remaining() < LOGICAL_CLOCK_BYTES + TIME_BYTES) {
            return 0;
        }
        body.skip(LOGICAL_CLOCK_BYTES);
        long here = body.unsigned(TIME_BYTES);
        return (here & ORIGINAL_TIME_FOLLOWS) == 0 ? here : body.unsigned(TIME_BYTES);
    }

    /** The same. Each field after the tag is a number, and the origin's time is left out where it is this server's. */
    static long taggedCommitMicros(ByteReader body) {
        tagged(body);
        long micros = 0;
        while (body.hasRemaining()) {
            long field = varint(body);
            if (field > ORIGINAL_COMMIT_TIME_FIELD) {
                break;
            }
            long value = varint(body);
            micros = field >= COMMIT_TIME_FIELD ? value : micros;
        }
        return micros;
    }

    private static long uuidHalf(ByteReader body) {
        long half = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            half = half << 8 | varint(body);
        }
        return half;
    }

    private static void expectField(ByteReader body, int field) {
        if (varint(body) != field) {
            throw new DecodeException("The event is damaged: a tagged GTID lacks field " + field + ".");
        }
    }

    /** The first byte's trailing ones count the bytes that follow it. */
    private static long varint(ByteReader body) {
        int first = body.uint8();
        int following = Integer.numberOfTrailingZeros(~first);
        if (following == Long.BYTES) {
            return body.int64();
        }
        return (body.unsigned(following) << 8 | first) >>> (following + 1);
    }
}
