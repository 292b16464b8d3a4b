package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import java.util.function.BiPredicate;

/** Reads parts of a server's log, each on a connection of its own. */
public interface LogParts {
    /**
     * A large event comes as its header alone.
     *
     * @param goOn takes each event with the position after it, and returns false to stop early
     */
    void read(FilePosition from, FilePosition to, BiPredicate<Event, FilePosition> goOn);
}
