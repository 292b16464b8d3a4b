package dev.tailrace.format.event;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * One event, from its header to the end of its body, without the checksum. Most are views: a reader reuses the
 * array for the next event, so keep only what {@link #lasting} gives.
 */
public final class Event {
    public static final int HEADER_LENGTH = 19;

    /** The servers' own ceiling, that of {@code max_allowed_packet}, with room for the event's header. */
    public static final int MAX_LENGTH = (1 << 30) + (1 << 16);

    public static final int TYPE_OFFSET = 4;

    public static final int FLAGS_OFFSET = 17;
    private static final int LENGTH_OFFSET = 9;
    private static final int FIRST_ALLOCATION = 1 << 16;

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final boolean ownsArray;

    /** A view. */
    public Event(byte[] bytes, int start, int end) {
        this(bytes, start, end, false);
    }

    private Event(byte[] bytes, int start, int end, boolean ownsArray) {
        if (end - start < HEADER_LENGTH) {
            throw new DecodeException("The event is damaged: it is shorter than a header.");
        }
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.ownsArray = ownsArray;
    }

    /** An event that is the whole of an array, which is not reused for the next. */
    public static Event owning(byte[] bytes) {
        return new Event(bytes, 0, bytes.length, true);
    }

    /** The length in the log, checksum included, of the event whose header starts at this index. */
    public static long lengthInLog(byte[] bytes, int start) {
        return LittleEndian.uint32(bytes, start + LENGTH_OFFSET);
    }

    /** Refuses a length that no server writes, before anything is allocated for it. */
    public static int checkedLength(long length) {
        if (!isPossibleLength(length)) {
            throw impossibleLength(length);
        }
        return (int) length;
    }

    public static boolean isPossibleLength(long length) {
        return length >= HEADER_LENGTH && length <= MAX_LENGTH;
    }

    public static DecodeException impossibleLength(long length) {
        return new DecodeException("The event is damaged: it claims " + length + " bytes, which it cannot have.");
    }

    /** Completes an event from a decompressor. Memory grows with the bytes that arrive, not with the length claimed. */
    public static Event readRest(byte[] head, long claimedLength, InputStream rest) throws IOException {
        int length = checkedLength(claimedLength);
        byte[] bytes = head;
        while (bytes.length < length) {
            int filled = bytes.length;
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, Math.max(FIRST_ALLOCATION, 4L * filled)));
            if (rest.readNBytes(bytes, filled, bytes.length - filled) < bytes.length - filled) {
                throw new EOFException("it ends inside an event");
            }
        }
        return new Event(bytes, 0, length, true);
    }

    /** In seconds since 1970. */
    public long timestamp() {
        return LittleEndian.uint32(bytes, start);
    }

    /** One of {@link EventType}, or a flavour's own. */
    public int type() {
        return bytes[start + TYPE_OFFSET] & 0xFF;
    }

    public long serverId() {
        return LittleEndian.uint32(bytes, start + 5);
    }

    public long lengthInLog() {
        return lengthInLog(bytes, start);
    }

    /** The low 32 bits of the offset after this event; 0 where the server leaves it out. */
    public long endOffset() {
        return LittleEndian.uint32(bytes, start + 13);
    }

    public boolean has(EventFlag flag) {
        return (LittleEndian.uint16(bytes, start + FLAGS_OFFSET) & flag.mask) != 0;
    }

    /** A new cursor over everything after the header. */
    public ByteReader body() {
        return new ByteReader(bytes, start + HEADER_LENGTH, end);
    }

    public byte[] array() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    /** This event, or a copy if its array may be reused. */
    public Event lasting() {
        return ownsArray ? this : copy();
    }

    public Event copy() {
        return owning(Arrays.copyOfRange(bytes, start, end));
    }

    public Event withoutLast(int count) {
        return new Event(bytes, start, end - count, ownsArray);
    }
}
