package dev.tailrace.format.flavour;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.format.event.Event;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The event types that only one flavour writes. */
public interface OwnEvents {
    enum Kind {
        /** Opens a transaction: see {@link #opening}. */
        OPENING,
        /** Lists the GTIDs of all earlier files: see {@link #earlierGtids}. */
        EARLIER_GTIDS,
        /** Stands for common events: see {@link #unpack}. */
        PACKED,
        /** Holds no change. */
        BOOKKEEPING,
        UNKNOWN
    }

    /**
     * The start of a transaction.
     *
     * @param gtid null for an anonymous transaction
     * @param impliesBegin whether no BEGIN statement follows, although the transaction runs until a commit
     */
    record Opening(@Nullable Gtid gtid, boolean impliesBegin) {}

    /** @throws DecodeException for an event that is known to be unreadable, with the remedy */
    Kind kindOf(Event event);

    Opening opening(Event event);

    /** The session that an {@link Kind#OPENING} event names, or {@link Transaction#NO_CONNECTION}. */
    default long connectionId(Event opening) {
        return Transaction.NO_CONNECTION;
    }

    /** When an {@link Kind#OPENING} event's transaction was committed on its origin, as nearly as the event tells. */
    default long commitTime(Event opening) {
        return opening.timestamp();
    }

    /** Of any type of event, as {@code SHOW BINLOG EVENTS} has it. */
    String nameOf(int type);

    GtidPosition earlierGtids(Event event);

    /** The same event as the last GTID of each origin, in the order in which they were logged if that is known. */
    List<Gtid> lastOfEachOrigin(Event event);

    /** Hands over the common events, uncompressed. Each is valid only during its call. */
    void unpack(Event event, Consumer<Event> consumer);
}
