package dev.tailrace.domain.change;

import org.jspecify.annotations.Nullable;

/**
 * Says, between two transactions, that the source is connected. Only a sink that asks for heartbeats gets them.
 *
 * @param transaction one of its own, with no GTID and the stream's position
 * @param millis since 1970, by this machine's clock
 */
public record Heartbeat(Transaction transaction, long millis) implements ChangeEvent {
    @Override
    public ChangeType type() {
        return ChangeType.HEARTBEAT;
    }

    @Override
    public @Nullable String database() {
        return null;
    }

    @Override
    public @Nullable String table() {
        return null;
    }

    @Override
    public long timestamp() {
        return transaction.commitTime();
    }

    /** Its time, which tells apart the heartbeats at one position. */
    @Override
    public long index() {
        return millis;
    }

    @Override
    public boolean last() {
        return true;
    }

    @Override
    public Heartbeat asLast() {
        return this;
    }
}
