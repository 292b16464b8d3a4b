package dev.tailrace.source.mariadb;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventFlag;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.OwnEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

final class MariaDbEvents implements OwnEvents {
    private static final int ANNOTATE_ROWS = 160;
    static final int BINLOG_CHECKPOINT = 161;
    static final int GTID = 162;
    private static final int GTID_LIST = 163;
    private static final int START_ENCRYPTION = 164;
    private static final int PARTIAL_ROWS = 172;

    private static final int STANDALONE = 1;
    private static final int HAS_COMMIT_ID = 2;
    private static final int HAS_XID = 64 | 128;
    private static final int EXTRA_ENGINES = 1;
    private static final int EXTRA_ALTER_ENDED = 4 | 8;
    private static final int EXTRA_THREAD_ID = 16;
    private static final long GTID_COUNT_MASK = (1 << 28) - 1;

    @Override
    public Kind kindOf(Event event) {
        return switch (event.type()) {
            case GTID -> Kind.OPENING;
            case GTID_LIST -> Kind.EARLIER_GTIDS;
            case ANNOTATE_ROWS -> Kind.PACKED;
            case BINLOG_CHECKPOINT -> Kind.BOOKKEEPING;
            case START_ENCRYPTION -> {
                // A server decrypts what it sends, and says so by marking this event as ignorable.
                if (!event.has(EventFlag.IGNORABLE)) {
                    throw DecodeException.encryptedFile();
                }
                yield Kind.BOOKKEEPING;
            }
            case PARTIAL_ROWS ->
                throw new DecodeException("A row event was split into pieces, which cannot be read. "
                        + "Set binlog_row_event_fragment_threshold back to its default.");
            default -> CompressedEvents.includes(event.type()) ? Kind.PACKED : Kind.UNKNOWN;
        };
    }

    @Override
    public String nameOf(int type) {
        return switch (type) {
            case ANNOTATE_ROWS -> "Annotate_rows";
            case BINLOG_CHECKPOINT -> "Binlog_checkpoint";
            case GTID -> "Gtid";
            case GTID_LIST -> "Gtid_list";
            case START_ENCRYPTION -> "Start_encryption";
            default -> CompressedEvents.includes(type) ? CompressedEvents.nameOf(type) : EventType.nameOf(type);
        };
    }

    @Override
    public Opening opening(Event event) {
        ByteReader body = event.body();
        long sequence = body.int64();
        MariaDbGtid gtid = new MariaDbGtid(body.uint32(), event.serverId(), sequence);
        return new Opening(gtid, (body.uint8() & STANDALONE) == 0);
    }

    /** Newer servers log it after all the event's other optional fields. */
    @Override
    public long connectionId(Event opening) {
        ByteReader body = opening.body();
        body.skip(Long.BYTES + Integer.BYTES);
        int flags = body.uint8();
        body.skip((flags & HAS_COMMIT_ID) == 0 ? 0 : Long.BYTES);
        if ((flags & HAS_XID) != 0) {
            body.skip(Integer.BYTES);
            body.skip((long) body.uint8() + body.uint8());
        }
        int extra = body.hasRemaining() ? body.uint8() : 0;
        if ((extra & EXTRA_THREAD_ID) == 0) {
            return Transaction.NO_CONNECTION;
        }
        body.skip((extra & EXTRA_ENGINES) == 0 ? 0 : 1);
        body.skip((extra & EXTRA_ALTER_ENDED) == 0 ? 0 : Long.BYTES);
        return body.remaining() < Integer.BYTES ? Transaction.NO_CONNECTION : body.uint32();
    }

    @Override
    public GtidPosition earlierGtids(Event event) {
        GtidPosition gtids = MariaDbPosition.empty();
        for (Gtid gtid : lastOfEachOrigin(event)) {
            gtids = gtids.with(gtid);
        }
        return gtids;
    }

    /** The list has one GTID for each domain and server, with a domain's latest last. */
    @Override
    public List<Gtid> lastOfEachOrigin(Event event) {
        ByteReader body = event.body();
        List<Gtid> gtids = new ArrayList<>();
        for (long left = body.uint32() & GTID_COUNT_MASK; left > 0; left--) {
            gtids.add(new MariaDbGtid(body.uint32(), body.uint32(), body.int64()));
        }
        return gtids;
    }

    @Override
    public void unpack(Event event, Consumer<Event> consumer) {
        consumer.accept(event.type() == ANNOTATE_ROWS ? asRowsQuery(event) : CompressedEvents.inflate(event));
    }

    /** MySQL's event for the same purpose has one unused byte ahead of the text. */
    private static Event asRowsQuery(Event annotation) {
        byte[] bytes = new byte[annotation.length() + 1];
        System.arraycopy(annotation.array(), annotation.start(), bytes, 0, Event.HEADER_LENGTH);
        ByteReader text = annotation.body();
        System.arraycopy(text.array(), text.position(), bytes, Event.HEADER_LENGTH + 1, text.remaining());
        bytes[Event.TYPE_OFFSET] = EventType.ROWS_QUERY;
        return Event.owning(bytes);
    }
}
