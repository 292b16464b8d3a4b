package dev.tailrace.domain.change;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import org.jspecify.annotations.Nullable;

/**
 * A committed transaction. Its events share one instance. An XA transaction is known by its commit.
 *
 * @param gtid null where the server does not write GTIDs
 * @param position where the transaction starts in the log
 * @param serverId of the server that first ran it
 * @param commitTime in seconds since 1970
 * @param mariaDb whether it was read from MariaDB rather than from MySQL
 * @param xid the number that the server logged with the commit, which starts afresh when the server restarts; or
 *     {@link #NO_XID}
 * @param copyPart for the transaction of a group of snapshot rows
 * @param connectionId of the session that ran it, if it or original SQL was asked for and the server logged it; or
 *     {@link #NO_CONNECTION}
 */
public record Transaction(
        @Nullable Gtid gtid,
        FilePosition position,
        long serverId,
        long commitTime,
        boolean mariaDb,
        long xid,
        CopyPart copyPart,
        long connectionId) {

    /** For DDL, XA, snapshots and tables without transactions. */
    public static final long NO_XID = -1;

    public static final long NO_CONNECTION = 0;

    public Transaction(
            @Nullable Gtid gtid,
            FilePosition position,
            long serverId,
            long commitTime,
            boolean mariaDb,
            long xid,
            CopyPart copyPart) {
        this(gtid, position, serverId, commitTime, mariaDb, xid, copyPart, NO_CONNECTION);
    }

    public Transaction(
            @Nullable Gtid gtid, FilePosition position, long serverId, long commitTime, boolean mariaDb, long xid) {
        this(gtid, position, serverId, commitTime, mariaDb, xid, CopyPart.MIDDLE);
    }

    /** A transaction as its first event shows it. MariaDB always writes GTIDs. */
    public Transaction(@Nullable Gtid gtid, FilePosition position, long serverId, long commitTime) {
        this(gtid, position, serverId, commitTime, gtid instanceof MariaDbGtid, NO_XID);
    }

    public Transaction withXid(long number) {
        return new Transaction(gtid, position, serverId, commitTime, mariaDb, number, copyPart, connectionId);
    }

    public Transaction withConnectionId(long id) {
        return new Transaction(gtid, position, serverId, commitTime, mariaDb, xid, copyPart, id);
    }
    /** The GTID, or the position where there is none. */
    public String id() {
        return gtid == null ? position.toString() : gtid.toString();
    }
}
