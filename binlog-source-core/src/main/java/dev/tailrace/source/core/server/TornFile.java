package dev.tailrace.source.core.server;

import dev.tailrace.client.ServerErrorException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbPosition;
import org.jspecify.annotations.Nullable;

/**
 * Gets a reader past the event that a crashed MariaDB left half written at the end of a file. The server never cuts
 * that off, and fails each reader that comes to it, though its transaction was never committed.
 */
final class TornFile {
    private TornFile() {}

    static boolean isCauseOf(ServerErrorException error) {
        return error.serverText().startsWith("binlog truncated in the middle of event");
    }

    /**
     * Asks for the log after the torn file, provided that the next one begins with exactly the GTIDs read so far.
     *
     * @param boundary the end of the last whole group
     * @param skipped what the reader had asked the server to leave out, if it asked by GTID
     * @throws TailraceException if committed transactions may be missing
     */
    static ServerLog logAfter(
            Server server, FilePosition boundary, @Nullable GtidPosition skipped, boolean originalSql) {
        FilePosition next = server.logFiles().stream()
                .map(end -> new FilePosition(end.file(), FilePosition.FIRST_EVENT))
                .filter(start -> start.compareTo(boundary) > 0)
                .findFirst()
                .orElse(null);
        GtidPosition read = server.replication().gtidsAt(boundary);
        if (next == null || read == null || !read.equals(server.replication().gtidsAt(next))) {
            throw new TailraceException("The log of " + server.address() + " breaks off inside an event after "
                    + boundary + ", and committed changes may be missing. Connect to a server that has them, or copy"
                    + " the tables afresh and set a position with 'tailrace checkpoint set'.");
        }
        return skipped == null || read.containsAll(skipped)
                ? server.logFrom(next, originalSql)
                : server.logAfter(MariaDbPosition.from(read).union(MariaDbPosition.from(skipped)), originalSql);
    }
}
