package dev.tailrace.source.core.server;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;

/**
 * Follows the file and offset of a server's stream. Counting bytes is not enough, because the server leaves some
 * events out and makes others up; nor is the header, whose offset has 32 bits and is sometimes missing.
 */
final class StreamOffset {
    private String file = "";
    private long offset;

    void advance(Event event) {
        if (event.type() == EventType.ROTATE) {
            ByteReader body = event.body();
            offset = body.int64();
            file = body.utf8(body.remaining());
        } else if (event.endOffset() != 0) {
            advanceTo(event.endOffset(), event.type() == EventType.HEARTBEAT);
        } else if (isInFile(event)) {
            // Since 11.4, MariaDB leaves the offset out of the events inside a transaction.
            offset += event.lengthInLog();
        }
    }

    private void advanceTo(long lowBits, boolean heartbeat) {
        long distance = (lowBits - offset) & 0xFFFF_FFFFL;
        // A heartbeat only repeats an offset, so one that seems to be nearly 4 GB ahead is in fact behind.
        if (!heartbeat || distance <= Integer.MAX_VALUE) {
            offset += distance;
        }
    }

    private static boolean isInFile(Event event) {
        return !event.has(EventFlag.ARTIFICIAL)
                && event.type() != EventType.FORMAT_DESCRIPTION
                && event.type() != EventType.HEARTBEAT;
    }

    String file() {
        return file;
    }

    long offset() {
        return offset;
    }
}
