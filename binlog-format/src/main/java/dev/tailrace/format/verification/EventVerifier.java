package dev.tailrace.format.verification;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.source.Dialect;
import dev.tailrace.domain.source.Extensions;
import dev.tailrace.domain.source.Trait;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;
import java.util.zip.CRC32;

/** Checks each event of a log against its length and checksum, following the log's format descriptions. */
public final class EventVerifier {
    static final int CHECKSUM_LENGTH = 4;

    private final CRC32 crc = new CRC32();
    private FormatDescription format;

    public EventVerifier(FormatDescription format) {
        this.format = format;
    }

    /** Starts on a file's own format description, which has a checksum even where the other events have none. */
    public static EventVerifier atFileStart(Event raw) {
        if (raw.type() != EventType.FORMAT_DESCRIPTION) {
            throw new DecodeException("The file is damaged: it does not begin with a format description.");
        }
        EventVerifier verifier = new EventVerifier(FormatDescription.parse(raw, Extensions.NONE));
        if (verifier.dialect().has(Trait.CHECKSUMS)) {
            verifier.withoutChecksum(asIfClosed(raw));
        }
        return verifier;
    }

    /** The server that wrote the current file. */
    public Dialect dialect() {
        return format.dialect();
    }

    /** Returns the event without its checksum. */
    public Event verify(Event raw) {
        if (raw.lengthInLog() != raw.length()) {
            throw new DecodeException("The event is damaged: its header says " + raw.lengthInLog()
                    + " bytes, but it has " + raw.length() + ".");
        }
        Event event = raw;
        if (raw.type() == EventType.FORMAT_DESCRIPTION) {
            format = FormatDescription.parse(raw, dialect().extensions());
            event = asIfClosed(raw);
        }
        return format.checksummed() ? withoutChecksum(event) : event;
    }

    private Event withoutChecksum(Event raw) {
        Event event = raw.withoutLast(CHECKSUM_LENGTH);
        crc.reset();
        crc.update(event.array(), event.start(), event.length());
        if ((int) crc.getValue() != LittleEndian.int32(raw.array(), event.end())) {
            throw new DecodeException("The event does not match its checksum, so the log is damaged here. "
                    + "Read it from a replica or a backup instead.");
        }
        return event;
    }

    /** The server clears the in-use flag without rewriting the checksum, which is therefore computed without it. */
    private static Event asIfClosed(Event description) {
        Event copy = description.copy();
        copy.array()[Event.FLAGS_OFFSET] &= (byte) ~EventFlag.FILE_IN_USE.mask;
        return copy;
    }
}
