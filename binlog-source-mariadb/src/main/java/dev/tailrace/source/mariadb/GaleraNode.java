package dev.tailrace.source.mariadb;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.source.core.flavour.ClusterNode;
import dev.tailrace.source.core.flavour.GaleraStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each Galera node makes up the GTIDs of its own binlog. They agree only under three conditions:
 *
 * <ul>
 *   <li>{@code wsrep_gtid_mode} is on. Otherwise a node counts what it logs, and one MyISAM write sets it apart for good.
 *   <li>The nodes share a {@code server_id}. A node puts its own in the GTID of each row transaction, whoever wrote it.
 *   <li>Each has a {@code gtid_domain_id} that is neither the cluster's nor another node's. What a node writes alone
 *       goes there, and would otherwise get a GTID that another transaction has too.
 * </ul>
 *
 * @param sharedDomain that of the cluster's transactions; null without {@code wsrep_gtid_mode}
 */
record GaleraNode(
        GaleraStatus status,
        NodeIdentity identity,
        @Nullable Long sharedDomain) implements ClusterNode {
    private static final Fix OWN_DOMAIN = placeholder("gtid_domain_id", "a number of this node's own");

    @Override
    public String cluster() {
        return status.cluster();
    }

    @Override
    public @Nullable String trouble() {
        return status.trouble();
    }

    @Override
    public boolean logsClusterXidOf(Gtid gtid) {
        return gtid instanceof MariaDbGtid mariaDb && Objects.equals(sharedDomain, mariaDb.domain());
    }

    @Override
    public @Nullable Finding obstacleToSharedGtids() {
        if (sharedDomain == null) {
            return Finding.failure(
                    TOPIC,
                    "wsrep_gtid_mode is OFF, so one GTID can mean different transactions on the Galera nodes. Stop"
                            + " the cluster, and start it with these options and one server_id on all nodes. Then "
                            + RESEED,
                    List.of(
                            Fix.option("wsrep_gtid_mode", "ON"),
                            placeholder("wsrep_gtid_domain_id", "one unused number, on all nodes"),
                            OWN_DOMAIN));
        }
        return sharedDomain.equals(identity.domain()) ? sharesDomainWith("the cluster's transactions") : null;
    }

    @Override
    public @Nullable Finding conflictWith(ClusterNode other, String otherAddress) {
        if (!(other instanceof GaleraNode node)
                || sharedDomain == null
                || node.sharedDomain == null
                || identity.isSameServerAs(node.identity)) {
            return null;
        }
        List<Fix> fixes = new ArrayList<>();
        if (identity.serverId() != node.identity.serverId()) {
            fixes.add(Fix.option("server_id", Long.toString(node.identity.serverId())));
        }
        if (!sharedDomain.equals(node.sharedDomain)) {
            fixes.add(Fix.option("wsrep_gtid_domain_id", node.sharedDomain.toString()));
        }
        if (!fixes.isEmpty()) {
            return Finding.failure(
                    TOPIC,
                    "This Galera node and " + otherAddress + " give one transaction different GTIDs, so a sink cannot"
                            + " move between them. Set this on the node, and restart the cluster.",
                    fixes);
        }
        return Objects.equals(identity.domain(), node.identity.domain())
                ? sharesDomainWith("that of " + otherAddress)
                : null;
    }

    Finding sharesDomainWith(String others) {
        return Finding.failure(
                TOPIC,
                "What this Galera node writes outside the cluster is numbered in domain " + identity.domain()
                        + ", like " + others
                        + ", so one GTID can mean different transactions. Restart it with this option.",
                List.of(OWN_DOMAIN));
    }

    private static Fix placeholder(String option, String description) {
        return new Fix("my.cnf", option + "=<" + description + ">");
    }
}
