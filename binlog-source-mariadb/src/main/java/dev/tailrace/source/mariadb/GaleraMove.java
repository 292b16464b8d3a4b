package dev.tailrace.source.mariadb;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sink's way from the server that it last followed to this one, either of which may be a {@link GaleraNode}.
 *
 * @param lastServer its stored identity
 */
record GaleraMove(MariaDbReplication replication, String lastServer) {
    boolean staysOnServer() {
        return replication.isKnownAs(lastServer);
    }

    boolean comesFromNode() {
        NodeIdentity last = NodeIdentity.parse(lastServer);
        return last != null && last.galera();
    }

    boolean isOfCluster(Gtid gtid) {
        return Objects.equals(replication.sharedDomain(), ((MariaDbGtid) gtid).domain());
    }

    @Nullable
    Gtid clusterGtidIn(MariaDbPosition position) {
        return position.gtids().stream().filter(this::isOfCluster).findAny().orElse(null);
    }

    @Nullable
    String whyNumberingMayDiffer() {
        GaleraNode node = replication.clusterNode();
        Finding obstacle = node == null ? null : node.obstacleToSharedGtids();
        if (obstacle != null) {
            return obstacle.toString();
        }
        NodeIdentity last = NodeIdentity.parse(lastServer);
        if (last == null || !last.galera()) {
            return null;
        }
        if (last.domain() == null) {
            return "That Galera node had wsrep_gtid_mode OFF, so its GTIDs were its own.";
        }
        return node != null && last.domain().equals(node.identity().domain())
                ? node.sharesDomainWith("that of the other node").toString()
                : null;
    }
}
