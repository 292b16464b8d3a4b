package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.format.event.Event;
import org.jspecify.annotations.Nullable;

/**
 * One flavour's way to tell which logged transactions can be read. A server logs a transaction before it commits it,
 * and a semi-synchronous wait can hold the two apart for seconds, so the log only says when to ask.
 *
 * <p>It is made after the log's starting point is chosen, and tells its {@link GtidListener} what it learns. One thread
 * calls it. Any method may throw a {@link TransientException} to start afresh.
 */
public interface Visibility {
    /** Notes an event of the log. */
    void onEvent(Event event);

    /** Whether something waits for {@link #ask}. */
    boolean hasQuestion();

    /** Asks the server, as a rule with one query. Returns null if the answer was a step forward. */
    @Nullable
    Obstacle ask();

    /** The log is idle. Sends one query, to notice what leaves no event, such as a reset. */
    void audit();

    static TransientException historyChanged(String address) {
        return new TransientException("The GTIDs of " + address + " no longer follow from its log, as after a reset.");
    }
}
