package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.Event;
import java.util.List;
import java.util.function.BiPredicate;

/** What a flavour may know of the log that a stream or a feed follows. */
public interface LogView {
    /** Just after the last event that the follower has read. */
    FilePosition readUpTo();

    /** Asks the server, with one query. */
    FilePosition end();

    /** Asks the server for the end of each file, oldest first. */
    List<FilePosition> files();

    /**
     * Reads a part of the log on a connection of its own. A large event comes as its header alone.
     *
     * @param goOn takes each event with the position after it, and returns false to stop early
     */
    void read(FilePosition from, FilePosition to, BiPredicate<Event, FilePosition> goOn);
}
