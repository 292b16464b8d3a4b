package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import org.jspecify.annotations.Nullable;

/** One flavour's queries and commands for a replica, on one connection. */
public interface Replication {
    /** Tells this server from its replicas and from any that replaces it. */
    String identity();

    /** Whether a position that was stored under this identity lies in this server's log. */
    default boolean isKnownAs(String stored) {
        return stored.equals(identity());
    }

    /** How the server stands in its cluster now; null, without a query, if it is in none. */
    @Nullable
    ClusterNode clusterNode();

    /** The statement whose one row gives the current file and offset. */
    String endOfLogStatement();

    /** All that the server has logged, or null if it does not give every transaction a GTID. */
    @Nullable
    GtidPosition executed();

    /** @throws IllegalArgumentException if the text is not in this flavour's notation */
    GtidPosition parseGtids(String text);

    /** Everything before an offset, or null if the server cannot tell. */
    @Nullable
    GtidPosition gtidsAt(FilePosition position);

    /** What the server has been through but no longer has in its log, whose oldest file this is. */
    GtidPosition purged(String oldestFile);

    GtidState gtidState();

    /** Whether this server is the transaction's origin. The origin of what a cluster replicates is the cluster. */
    boolean isOwn(Gtid gtid);

    /** The variable that is off on a replica which leaves what it applies out of its own log; null for any other server. */
    @Nullable
    String variableHidingUpdates();

    /** Adds what the server counts as executed but has in no file, such as a restored backup. */
    GtidPosition withUnlogged(GtidPosition logged);

    /**
     * Prepares the session, and returns the command that asks for the log from an offset below 4 GB.
     *
     * @param originalSql whether the statements behind row changes are wanted
     */
    byte[] dumpFrom(FilePosition position, long serverId, boolean originalSql);

    /** Prepares the session, and returns the command that asks for every transaction not in the position. */
    byte[] dumpAfter(GtidPosition gtids, long serverId, boolean originalSql);
}
