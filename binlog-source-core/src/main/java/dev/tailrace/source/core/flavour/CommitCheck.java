package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.format.event.Event;
import org.jspecify.annotations.Nullable;

/** One flavour's way to tell whether the transaction that a stream has just read has been committed. */
public interface CommitCheck {
    /** Notes each event that the stream passes from now on. */
    default void onEvent(Event event) {}

    /** Null once it is committed. Sends a query only if earlier answers do not settle it. */
    @Nullable
    Obstacle obstacleTo(Gtid justRead);
}
