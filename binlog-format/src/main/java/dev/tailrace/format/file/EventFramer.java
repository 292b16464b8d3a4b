package dev.tailrace.format.file;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts one file's bytes, given in chunks of any size, into raw events. */
final class EventFramer {
    private static final byte[] MAGIC = {(byte) 0xFE, 'b', 'i', 'n'};
    private static final byte[] ENCRYPTED_MAGIC = {(byte) 0xFD, 'b', 'i', 'n'};
    private static final int SMALL = 64 << 10;

    private final String name;
    private final Consumer<Event> consumer;
    private byte[] partial = new byte[SMALL];
    private int filled;
    private long offset;
    private long lastEndInHeader;
    private boolean relayLog;

    EventFramer(String name, Consumer<Event> consumer) {
        this.name = name;
        this.consumer = consumer;
    }

    /** Where the event that is being gathered or consumed starts. */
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

    void accept(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            boolean headerAtHand = filled == 0 && offset > 0 && end - at >= Event.HEADER_LENGTH;
            int length = headerAtHand ? lengthOf(bytes, at) : Integer.MAX_VALUE;
            if (length <= end - at) {
                emit(new Event(bytes, at, at + length));
                at += length;
            } else {
                at += gather(bytes, at, end - at);
            }
        }
    }

    /** Takes what the magic number, a header or an event still lacks, and returns how much that was. */
    private int gather(byte[] bytes, int at, int available) {
        int needed = needed();
        int taken = Math.min(needed - filled, available);
        if (filled + taken > partial.length) {
            partial = Arrays.copyOf(partial, (int) Math.min(needed, Math.max(filled + taken, 4L * partial.length)));
        }
        System.arraycopy(bytes, at, partial, filled, taken);
        filled += taken;
        if (filled == needed()) {
            if (offset == 0) {
                checkMagic();
            } else if (partial.length > SMALL) {
                emit(Event.owning(partial));
                partial = new byte[SMALL];
            } else {
                emit(new Event(partial, 0, filled));
            }
            filled = 0;
        }
        return taken;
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

    private void emit(Event event) {
        if (offset == FilePosition.FIRST_EVENT) {
            relayLog = event.has(EventFlag.RELAY_LOG);
        }
        consumer.accept(event);
        lastEndInHeader = event.endOffset();
        offset += event.length();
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
