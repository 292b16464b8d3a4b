package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.position.Gtid;
import org.jspecify.annotations.Nullable;

/**
 * A node of Galera or Group Replication, at one moment. It gets the other nodes' transactions without being their
 * replica. What {@link Replication#isOwn} says it wrote, it wrote outside the cluster, and the others never get.
 */
public interface ClusterNode {
    String TOPIC = "cluster";

    /** Each Galera node counts on from its own last GTID, so only a copy of another makes them agree again. */
    String RESEED = "give each other node a full state transfer (SST), by restarting it without its grastate.dat.";

    /** The cluster's UUID. */
    String cluster();

    /** Why it gets nothing from the other nodes, as a clause; null if it does. */
    @Nullable
    String trouble();

    /** The failure of a node whose GTIDs can mean other transactions on the other nodes. */
    default @Nullable Finding obstacleToSharedGtids() {
        return null;
    }

    /** The failure of a node whose GTIDs do not go with those of another node of its cluster. */
    default @Nullable Finding conflictWith(ClusterNode other, String otherAddress) {
        return null;
    }

    /** Whether the XID that it logs with this commit is the cluster's own number for the transaction. */
    default boolean logsClusterXidOf(Gtid gtid) {
        return false;
    }
}
