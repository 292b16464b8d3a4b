package dev.tailrace.source.core.stream;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.source.core.link.ServerErrorException;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerLog;

/** Asks a server for the log after a position, in the one way that is exact for both. */
final class Resumption {
    private static final int CANNOT_SEND_LOG = 1236;

    private Resumption() {}

    static ServerLog open(Server server, Position position, boolean originalSql) {
        GtidPosition gtids = position.gtids();
        boolean sameServer = server.identity().equals(position.server());
        GtidPosition executed = server.replication().executed();
        if (gtids == null || executed == null) {
            if (!sameServer) {
                throw new TailraceException("The position " + position.file() + " belongs to the server "
                        + position.server() + ", but " + server.address() + " is " + server.identity()
                        + ". Without GTIDs it "
                        + "means nothing there. Connect to the first server, or set a position on this one.");
            }
            return server.logFrom(position.file(), originalSql);
        }
        if (!gtids.isEmpty() && gtids.getClass() != executed.getClass()) {
            throw new TailraceException(
                    "The position " + gtids + " did not come from " + server.version() + ", which answers at "
                            + server.address() + ". Connect to its own server, or set a position on this one.");
        }
        // MariaDB finds a GTID by comparing sequence numbers, and so repeats transactions where those once went
        // backwards. An offset is exact, if the server confirms that it still stands for the same GTIDs.
        boolean offsetIsSound = sameServer && gtids.equals(server.replication().gtidsAt(position.file()));
        return offsetIsSound ? server.logFrom(position.file(), originalSql) : server.logAfter(gtids, originalSql);
    }

    /** Adds the position and the ways out to a server's refusal to send its log. */
    static TailraceException explain(ServerErrorException refusal, Object position) {
        if (refusal.code() != CANNOT_SEND_LOG) {
            return refusal;
        }
        return new TailraceException(
                "Cannot read the log after " + position + ". " + refusal.getMessage()
                        + " If that part has been purged, read from a server that still has it, or accept the gap and set "
                        + "a later position with 'tailrace checkpoint'.",
                refusal);
    }
}
