package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.Position;
import dev.tailrace.format.event.Event;
import org.jspecify.annotations.Nullable;

/** One flavour's way to tell whether a SELECT would see every transaction before a stream's position. */
public interface ReadableCheck {
    /** Notes each event that the stream passes from now on. */
    default void onEvent(Event event) {}

    /** Null once it would. */
    @Nullable
    Obstacle obstacleTo(Position position);
}
