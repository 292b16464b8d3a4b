package dev.tailrace.format.file;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts one file's bytes, given in chunks of any size, into raw events. */
final class EventFramer {
    private static final byte[] MAGIC = {(byte) 0xFE, 'b', 'i', 'n'};
    private static final byte[] ENCRYPTED_MAGIC = {(byte) 0xFD, 'b', 'i', 'n'};
    private static final int SMALL = 64 << 10;

    private final String name;

    private byte[] chunk = {};
    private int next;
    private int end;

    private byte[] partial = new byte[SMALL];
    private int filled;
    private long offset;
    private int lastLength;
    private long lastEndInHeader;
    private boolean relayLog;

    EventFramer(String name) {
        this.name = name;
    }

    /** Where the event that is being gathered, or was just returned, starts. */
    long offset() {
        return offset;
    }

    DecodeException here(DecodeException failure) {
        return failure.at(new FilePosition(name, offset));
    }

    boolean isInsideEvent() {
        return filled > 0;
    }

    boolean isRelayLog() {
        return relayLog;
    }

    void feed(byte[] bytes, int start, int length) {
        chunk = bytes;
        next = start;
        end = start + length;
    }

    /** Valid until the next call. Null once the chunk is used up. */
    @Nullable
    Event next() {
        offset += lastLength;
        lastLength = 0;
        while (next < end) {
            boolean headerAtHand = filled == 0 && offset > 0 && end - next >= Event.HEADER_LENGTH;
            int length = headerAtHand ? lengthOf(chunk, next) : Integer.MAX_VALUE;
            if (length <= end - next) {
                next += length;
                return noted(new Event(chunk, next - length, next));
            }
            if (gather()) {
                if (offset > 0) {
                    return noted(takeGathered());
                }
                checkMagic();
                filled = 0;
            }
        }
        return null;
    }

    /** Takes what the magic number, a header or an event still lacks, and returns whether it is now whole. */
    private boolean gather() {
        int needed = needed();
        int taken = Math.min(needed - filled, end - next);
        if (filled + taken > partial.length) {
            partial = Arrays.copyOf(partial, (int) Math.min(needed, Math.max(filled + taken, 4L * partial.length)));
        }
        System.arraycopy(chunk, next, partial, filled, taken);
        filled += taken;
        next += taken;
        return filled == needed();
    }

    private Event takeGathered() {
        boolean large = partial.length > SMALL;
        Event event = large ? Event.owning(partial) : new Event(partial, 0, filled);
        partial = large ? new byte[SMALL] : partial;
        filled = 0;
        return event;
    }

    private int needed() {
        if (offset == 0) {
            return MAGIC.length;
        }
        return filled < Event.HEADER_LENGTH ? Event.HEADER_LENGTH : lengthOf(partial, 0);
    }

    /** A checksum cannot be tested until the event is in memory, so a large length must agree with the offsets. */
    private int lengthOf(byte[] bytes, int at) {
        long length = Event.lengthInLog(bytes, at);
        if (!Event.isPossibleLength(length) || (length > SMALL && !agreesWithOffsets(bytes, at, (int) length))) {
            throw here(Event.impossibleLength(length));
        }
        return (int) length;
    }

    /** A relay log's headers hold its source's offsets, and a file copied from the middle of a log holds the log's. */
    private boolean agreesWithOffsets(byte[] bytes, int at, int length) {
        long endInHeader = new Event(bytes, at, at + Event.HEADER_LENGTH).endOffset();
        return relayLog || endInHeader == 0 || lastEndInHeader == 0 || (int) (endInHeader - lastEndInHeader) == length;
    }

    private Event noted(Event event) {
        if (offset == FilePosition.FIRST_EVENT) {
            relayLog = event.has(EventFlag.RELAY_LOG);
        }

        lastEndInHeader = event.endOffset();
        lastLength = event.length();
        return event;
    }

    private void checkMagic() {
        byte[] magic = Arrays.copyOf(partial, MAGIC.length);
        if (Arrays.equals(magic, ENCRYPTED_MAGIC)) {
            throw here(DecodeException.encryptedFile());
        }
        if (!Arrays.equals(magic, MAGIC)) {
            throw here(new DecodeException(
                    "This is not a binlog file. Pass the server's own files, such as binlog.000001, "
                            + "and not the index or the text that mysqlbinlog prints."));
        }
        offset = MAGIC.length;
    }
}
