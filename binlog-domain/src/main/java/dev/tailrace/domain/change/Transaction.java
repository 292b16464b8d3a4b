package dev.tailrace.domain.change;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import org.jspecify.annotations.Nullable;

/**
 * A committed transaction. Its events share one instance. An XA transaction is known by its commit.
 *
 * @param gtid null where the server does not write GTIDs
 * @param position where the transaction starts in the log
 * @param serverId of the server that first ran it
 * @param commitTime in seconds since 1970
 */
public record Transaction(@Nullable Gtid gtid, FilePosition position, long serverId, long commitTime) {
    /** The GTID, or the position where there is none. */
    public String id() {
        return gtid == null ? position.toString() : gtid.toString();
    }
}
