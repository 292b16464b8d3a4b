package dev.tailrace.format.group;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.format.event.Event;

/** Receives a log's groups. An event is valid only during its call. */
public interface GroupListener {
    /** A group begins. One that had begun and not ended was cut short by a crash, and never committed. */
    void onBegin(Transaction transaction);

    /** Whether {@link #onConnection} is worth calling. */
    default boolean wantsConnections() {
        return false;
    }

    /** The id of the session that ran the group, whenever one of its events has it. */
    default void onConnection(long id) {}

    /** A table map, rows, a statement or its context, already uncompressed. Savepoints and rollbacks count. */
    default void onEvent(Event event) {}

    /** The statement that {@link #onEvent} gets next is part of a transaction, and not a group of its own. */
    default void onStatementInTransaction() {}

    /** The group has ended, with a commit or with a rollback that {@link #onEvent} has reported. */
    default void onEnd() {}

    /** The group has ended with a commit that carries the server's number for it. */
    default void onCommit(long xid) {
        onEnd();
    }

    /** The group has ended as a prepared XA transaction. */
    default void onPrepare(Xid xid) {
        onEnd();
    }

    /** The group was only the verdict on an XA transaction prepared earlier. */
    default void onVerdict(Xid xid, boolean committed) {
        onEnd();
    }

    /** The head of a file says what came before it. */
    default void onEarlierGtids(GtidPosition gtids) {}

    /** The server failed to log some changes here. Outside a group, this makes one of its own. */
    default void onIncident(String reason) {}
}
