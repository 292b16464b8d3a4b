package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.change.TransactionMarker;
import java.time.Duration;

/**
 * What a sink gets only if it asks.
 *
 * @param transactionMarkers whether {@link TransactionMarker}s enclose rows, which then have an {@link RowChange#order}
 * @param heartbeatInterval the time between two {@link Heartbeat}s; zero for none
 * @param connectionIds whether it wants {@link Transaction#connectionId}, even without original SQL
 */
public record Extras(boolean transactionMarkers, Duration heartbeatInterval, boolean connectionIds) {
    public static final Extras NONE = new Extras(false, Duration.ZERO, false);
}
