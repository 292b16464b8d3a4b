package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import java.util.List;

/** What a flavour may know of the log that a stream or a feed follows. */
public interface LogView extends LogParts {
    /** Just after the last event that the follower has read. */
    FilePosition readUpTo();

    /** Asks the server, with one query. */
    FilePosition end();

    /** Asks the server for the end of each file, oldest first. */
    List<FilePosition> files();
}
