package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerLog;

/** Gives a sink that has read no transaction the {@link Fingerprint} of the one that it started after. */
public final class FingerprintSearch implements GroupListener {
    private final Gtid gtid;
    private boolean inside;
    private boolean found;
    private long xid = Transaction.NO_XID;

    private FingerprintSearch(Gtid gtid) {
        this.gtid = gtid;
    }

    /** @param log the server's, from before the transaction. The history is left alone if that is not there. */
    public static void take(Gtid gtid, Server server, ServerLog log, FilePosition end, OriginHistory history) {
        FingerprintSearch search = new FingerprintSearch(gtid);
        GroupSplitter splitter = new GroupSplitter(server.flavour().events(), search);
        while (!search.found && !log.hasReached(end)) {
            log.passNextTo(splitter);
        }
        if (search.found) {
            history.keepFingerprint(
                    gtid,
                    server.administration().keepsEventTimes() ? splitter.firstChangeTime() : 0,
                    Fingerprint.ClusterXid.of(server.replication().clusterNode(), gtid, search.xid));
        }
    }

    @Override
    public void onBegin(Transaction transaction) {
        inside = gtid.equals(transaction.gtid());
    }

    @Override
    public void onCommit(long loggedXid) {
        xid = inside ? loggedXid : xid;
        onEnd();
    }

    @Override
    public void onEnd() {
        found = inside;
    }
}
