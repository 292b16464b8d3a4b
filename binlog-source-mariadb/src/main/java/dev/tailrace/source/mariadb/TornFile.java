package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.source.core.flavour.LogStart;
import dev.tailrace.source.core.flavour.Replication;
import org.jspecify.annotations.Nullable;

/**
 * Gets a reader past the event that a crashed MariaDB left half written at the end of a file. The server never cuts
 * that off, and fails each reader that comes to it, though its transaction was never committed.
 */
final class TornFile {
    private TornFile() {}

    /** Null unless the next file begins with exactly the GTIDs read so far. */
    static @Nullable LogStart wayPast(
            Replication replication, FilePosition boundary, FilePosition nextFile, @Nullable GtidPosition skipped) {
        GtidPosition read = replication.gtidsAt(boundary);
        if (read == null || !read.equals(replication.gtidsAt(nextFile))) {
            return null;
        }
        return skipped == null || read.containsAll(skipped)
                ? new LogStart.AtOffset(nextFile)
                : new LogStart.AfterGtids(MariaDbPosition.from(read).union(MariaDbPosition.from(skipped)));
    }
}
