package dev.tailrace.source.mariadb;

import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.format.event.Event;
import org.jspecify.annotations.Nullable;

/**
 * What the first event of a transaction says about its commit.
 *
 * @param commitId shared by the transactions that were committed as one group; 0 for one that was alone
 * @param xid as {@link XaRecover} spells it, if this prepares or completes an XA transaction
 */
record GtidEvent(
        MariaDbGtid gtid,
        FilePosition start,
        int flags,
        long commitId,
        @Nullable String xid) {
    private static final int STANDALONE = 1;
    private static final int HAS_COMMIT_ID = 2;
    private static final int PREPARES_XA = 64;
    private static final int COMPLETES_XA = 128;

    /** @param end the position after the event */
    static GtidEvent parse(Event event, FilePosition end) {
        ByteReader body = event.body();
        long sequence = body.int64();
        MariaDbGtid gtid = new MariaDbGtid(body.uint32(), event.serverId(), sequence);
        int flags = body.uint8();
        long commitId = (flags & HAS_COMMIT_ID) == 0 ? 0 : body.int64();
        String xid = (flags & (PREPARES_XA | COMPLETES_XA)) == 0 ? null : xidIn(body);
        return new GtidEvent(
                gtid, new FilePosition(end.file(), end.offset() - event.lengthInLog()), flags, commitId, xid);
    }

    private static String xidIn(ByteReader body) {
        body.skip(Integer.BYTES);
        int globalLength = body.uint8();
        int branchLength = body.uint8();
        return XaRecover.xid(body.bytes(globalLength), body.bytes(branchLength));
    }

    /** An XA COMMIT or an XA ROLLBACK. */
    boolean completesXa() {
        return (flags & COMPLETES_XA) != 0;
    }

    /** DDL and the like bypass group commit, and so are not in {@code Binlog_commits}. */
    boolean isDdl() {
        return (flags & STANDALONE) != 0 && !completesXa();
    }
}
