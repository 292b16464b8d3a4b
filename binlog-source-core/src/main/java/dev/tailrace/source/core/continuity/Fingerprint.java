package dev.tailrace.source.core.continuity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.source.core.flavour.ClusterNode;
import org.jspecify.annotations.Nullable;

/**
 * When an origin ran the last transaction that was read from it. Servers that are restored from a backup give the same
 * GTIDs to other transactions, but not at the same time. It names no number, so it changes only about once a second.
 *
 * @param origin any GTID of that origin
 * @param second as {@link GroupSplitter#firstChangeTime} gives it, or 0 if other servers would not say the same
 * @param xid null unless it was read from a Galera node, and its commit had one
 */
record Fingerprint(Gtid origin, long second, @Nullable ClusterXid xid) {
    static final String KEY = "last-transaction";
    private static final String VERSION = "1";
    private static final String VERSION_WITH_XID = "2";

    /**
     * Galera nodes can disagree about GTIDs within one second, but never about the cluster's own number for a commit.
     *
     * @param lead of that number over the GTID's, which seldom changes
     */
    record ClusterXid(String cluster, long lead) {
        static @Nullable ClusterXid of(@Nullable ClusterNode node, Gtid gtid, long xid) {
            return node == null || !node.logsClusterXidOf(gtid) || xid == Transaction.NO_XID
                    ? null
                    : new ClusterXid(node.cluster(), xid - Origins.number(gtid));
        }
    }

    static @Nullable Fingerprint in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", -1);
        boolean hasXid = lines[0].equals(VERSION_WITH_XID);
        if (!hasXid && !lines[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new Fingerprint(
                Gtid.parse(lines[1]),
                Long.parseLong(lines[2]),
                hasXid ? new ClusterXid(lines[3], Long.parseLong(lines[4])) : null);
    }

    CheckpointEntry toEntry() {
        String time = origin + "\n" + second;
        String text = xid == null
                ? String.join("\n", VERSION, time)
                : String.join("\n", VERSION_WITH_XID, time, xid.cluster(), Long.toString(xid.lead()));
        return new CheckpointEntry(KEY, text.getBytes(UTF_8));
    }
}
