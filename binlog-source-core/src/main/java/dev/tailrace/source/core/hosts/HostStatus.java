package dev.tailrace.source.core.hosts;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.check.ChannelState;
import dev.tailrace.source.core.check.ReplicaFilters;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.flavour.Administration;
import dev.tailrace.source.core.flavour.ClusterNode;
import dev.tailrace.source.core.flavour.GtidState;
import dev.tailrace.source.core.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server's place in its group, at one moment.
 *
 * @param has how far it has got with each origin
 * @param own the part of that which it wrote itself
 * @param hasSource whether it is set up to replicate, running or not
 * @param node null unless it is in a cluster
 * @param trouble why it gets nothing from its cluster or its source, as a clause; null if it does, or has neither
 * @param wroteLast whether its newest transaction seems to be its own
 * @param filters those of its running or stopped channels
 */
public record HostStatus(
        String address,
        String identity,
        String installation,
        GtidState gtids,
        HighestGtids has,
        HighestGtids own,
        boolean hasSource,
        @Nullable ClusterNode node,
        boolean readOnly,
        @Nullable String trouble,
        boolean wroteLast,
        ReplicaFilters filters) {

    /** @param before the last that was taken of the same address, if any */
    public static HostStatus of(Server server, @Nullable HostStatus before) {
        Administration administration = server.administration();
        List<Map<String, String>> channels = administration.channels();
        boolean hasSource = channels == null || !channels.isEmpty();
        ClusterNode node = server.replication().clusterNode();
        GtidState gtids = server.replication().gtidState();
        HighestGtids has = HighestGtids.of(gtids);
        List<Gtid> own = new ArrayList<>();
        for (Gtid gtid : has.gtids()) {
            if (server.replication().isOwn(gtid)) {
                own.add(gtid);
            }
        }
        return new HostStatus(
                server.address(),
                server.identity(),
                administration.installation(),
                gtids,
                has,
                HighestGtids.of(own),
                hasSource,
                node,
                hasSource && administration.isReadOnly(),
                node != null && node.trouble() != null ? node.trouble() : trouble(channels, administration),
                hasSource && wroteLast(server, gtids, before),
                new ReplicaFilters(channels == null ? List.of(administration.replicaFilters()) : channels));
    }

    private static @Nullable String trouble(
            @Nullable List<Map<String, String>> channels, Administration administration) {
        if (channels == null) {
            return "seems to be a replica that has stopped, though only an account with "
                    + administration.channelsPrivilege()
                    + " can tell that from one that was promoted and not yet written to";
        }
        for (Map<String, String> channel : channels) {
            String trouble = ChannelState.trouble(channel);
            if (!trouble.isEmpty()) {
                return "is a replica that gets nothing from its source (" + trouble + ")";
            }
        }
        return null;
    }

    /** A MySQL GTID set has no order, so there it takes two looks to tell an old errant transaction from a new write. */
    private static boolean wroteLast(Server server, GtidState gtids, @Nullable HostStatus before) {
        if (before != null && before.identity.equals(server.identity())) {
            List<Gtid> added = HighestGtids.of(gtids).beyond(before.has);
            if (!added.isEmpty()) {
                return added.stream().allMatch(server.replication()::isOwn);
            }
            if (before.hasSource) {
                return before.wroteLast;
            }
        }
        return gtids.executed() != null
                && HighestGtids.of(gtids.executed()).gtids().stream().anyMatch(server.replication()::isOwn);
    }

    /** False for one that still has a source, but takes the writes: it was promoted, or the two follow each other. */
    public boolean isReplica() {
        return hasSource && (readOnly || !wroteLast);
    }

    /** Whether its filters are in force. One errant transaction makes a writable replica seem to take the writes. */
    public boolean replicates() {
        return isReplica() || (hasSource && trouble == null);
    }

    public boolean filtersAnyOf(TableFilter tables) {
        return replicates() && filters.canHit(tables);
    }

    public boolean isStalled() {
        return (node != null && node.trouble() != null) || (trouble != null && isReplica());
    }

    /** Whether both are nodes of one cluster. */
    public boolean sharesClusterWith(HostStatus other) {
        return node != null && other.node != null && node.cluster().equals(other.node.cluster());
    }

    /** The last of each origin that it has and the other lacks. */
    List<Gtid> beyond(HostStatus other) {
        // Each member of a multi-primary group numbers from a block of its own, so the highest number hides the rest.
        if (sharesClusterWith(other)
                && gtids.executed() instanceof MySqlGtidSet executed
                && other.gtids.executed() instanceof MySqlGtidSet others) {
            return HighestGtids.of(executed.subtract(others)).gtids();
        }
        return has.beyond(other.has);
    }

    /** What it has and the other lacks, leaving aside what a replica or a cluster's node wrote alone. */
    public List<Gtid> leadOver(HostStatus other) {
        if (sharesClusterWith(other)) {
            return beyond(other).stream()
                    .filter(gtid -> !own.knowsOriginOf(gtid))
                    .toList();
        }
        if (hasSource && !other.hasSource) {
            return List.of(); // A primary misses nothing that only a replica has.
        }
        List<Gtid> lead = has.beyond(other.has);
        lead.removeIf(gtid -> isBygone(gtid, other) || (isReplica() && own.knowsOriginOf(gtid)));
        return lead;
    }

    /** An old primary's last GTID stays in a MariaDB's state for good, and a server that was seeded later lacks it. */
    private boolean isBygone(Gtid gtid, HostStatus other) {
        return other.has.goesOnAfter(gtid) && (has.goesOnAfter(gtid) || !other.has.knowsOriginOf(gtid));
    }

    /** Whether it could take a sink's place on the other, as far as their standings show. */
    public boolean canReplace(HostStatus other, TableFilter tables) {
        return !isStalled()
                && !filtersAnyOf(tables)
                && !identity.equals(other.identity)
                && other.leadOver(this).isEmpty();
    }
}
