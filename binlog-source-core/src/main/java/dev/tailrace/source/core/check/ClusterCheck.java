package dev.tailrace.source.core.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.source.core.flavour.ClusterNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param node null for a server that is in no cluster, of which there is nothing to say */
record ClusterCheck(@Nullable ClusterNode node) {
    /** A node that has dropped out looks from its log like one that is merely quiet. */
    List<Finding> membership() {
        if (node == null) {
            return List.of();
        }
        String trouble = node.trouble();
        return List.of(
                trouble == null
                        ? Finding.ok(ClusterNode.TOPIC, "The server is a node of cluster " + node.cluster() + ".")
                        : Finding.failure(
                                ClusterNode.TOPIC,
                                "The server " + trouble + ", so nothing new reaches its log. Have it rejoin.",
                                List.of()));
    }

    /** @param needed whether the sink takes one node's GTIDs to another */
    List<Finding> sharedGtids(boolean needed) {
        Finding obstacle = node == null ? null : node.obstacleToSharedGtids();
        if (obstacle == null) {
            return List.of();
        }
        return List.of(
                needed
                        ? obstacle
                        : new Finding(
                                Finding.Verdict.NOTE,
                                obstacle.topic(),
                                "The sink can follow this node, but stops if another answers. " + obstacle.message(),
                                obstacle.fixes()));
    }
}
