package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import java.util.LinkedHashMap;
import java.util.Map;

/** The XA commits that a feed has read, until {@link XaRecover} shows that they are done. */
final class XaCommits {
    /** Where each starts, in the order of the log, by its XID. */
    private final Map<String, FilePosition> underWay = new LinkedHashMap<>();

    void onTransaction(GtidEvent transaction) {
        String xid = transaction.xid();
        if (xid != null) {
            // An XID can be used again only after its commit, and would then be listed for another reason.
            underWay.remove(xid);
            if (transaction.completesXa()) {
                underWay.put(xid, transaction.start());
            }
        }
    }

    /** The position, or the start of an earlier commit that may be under way. */
    FilePosition limit(FilePosition position) {
        if (underWay.isEmpty()) {
            return position;
        }
        FilePosition first = underWay.values().iterator().next();
        return first.compareTo(position) < 0 ? first : position;
    }

    void refresh(Connection connection) {
        underWay.keySet().retainAll(XaRecover.listed(connection));
    }
}
