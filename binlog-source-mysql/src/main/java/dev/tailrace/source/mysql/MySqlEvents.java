package dev.tailrace.source.mysql;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.source.core.continuity.HighestGtids;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

final class MySqlEvents implements OwnEvents {
    private static final int IGNORABLE = 28;
    private static final int GTID = 33;
    private static final int ANONYMOUS_GTID = 34;
    private static final int PREVIOUS_GTIDS = 35;
    private static final int TRANSACTION_CONTEXT = 36;
    private static final int VIEW_CHANGE = 37;
    private static final int TRANSACTION_PAYLOAD = 40;
    private static final int HEARTBEAT_V2 = 41;
    private static final int TAGGED_GTID = 42;

    @Override
    public Kind kindOf(Event event) {
        return switch (event.type()) {
            case GTID, ANONYMOUS_GTID, TAGGED_GTID -> Kind.OPENING;
            case PREVIOUS_GTIDS -> Kind.EARLIER_GTIDS;
            case TRANSACTION_PAYLOAD -> Kind.PACKED;
            case IGNORABLE, TRANSACTION_CONTEXT, VIEW_CHANGE, HEARTBEAT_V2 -> Kind.BOOKKEEPING;
            default -> Kind.UNKNOWN;
        };
    }

    @Override
    public String nameOf(int type) {
        return switch (type) {
            case IGNORABLE -> "Ignorable";
            case GTID -> "Gtid";
            case ANONYMOUS_GTID -> "Anonymous_Gtid";
            case PREVIOUS_GTIDS -> "Previous_gtids";
            case TRANSACTION_CONTEXT -> "Transaction_context";
            case VIEW_CHANGE -> "View_change";
            case TRANSACTION_PAYLOAD -> "Transaction_payload";
            case TAGGED_GTID -> "Gtid_tagged_log_event";
            default -> EventType.nameOf(type);
        };
    }

    @Override
    public long commitTime(Event opening) {
        long micros = opening.type() == TAGGED_GTID
                ? GtidEvents.taggedCommitMicros(opening.body())
                : GtidEvents.plainCommitMicros(opening.body());
        return micros == 0 ? opening.timestamp() : TimeUnit.MICROSECONDS.toSeconds(micros);
    }

    @Override
    public Opening opening(Event event) {
        return new Opening(
                switch (event.type()) {
                    case GTID -> GtidEvents.plain(event.body());
                    case TAGGED_GTID -> GtidEvents.tagged(event.body());
                    default -> null;
                },
                false);
    }

    @Override
    public GtidPosition earlierGtids(Event event) {
        ByteReader body = event.body();
        // Without GTIDs, 5.6 writes this event with no body.
        return body.hasRemaining()
                ? MySqlGtidSet.fromBinary(body.array(), body.position(), body.remaining())
                : MySqlGtidSet.empty();
    }

    @Override
    public List<Gtid> lastOfEachOrigin(Event event) {
        return HighestGtids.of(earlierGtids(event)).gtids();
    }

    @Override
    public void unpack(Event event, Consumer<Event> consumer) {
        TransactionPayload.unpack(event, inner -> {
            if (inner.type() == TRANSACTION_PAYLOAD) {
                throw new DecodeException("The event is damaged: a compressed transaction holds another.");
            }
            consumer.accept(inner);
        });
    }
}
