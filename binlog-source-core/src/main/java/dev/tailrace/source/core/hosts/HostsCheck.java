package dev.tailrace.source.core.hosts;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.List;

/** For a sink that has no position yet, holds each host against the first that takes writes. */
public final class HostsCheck {
    private HostsCheck() {}

    /** The reports, each with what is to be said of its host. */
    public static List<ServerReport> addTo(List<ServerReport> reports, ServerGroup group) {
        List<HostStatus> earlier = standings(group);
        HostStatus primary = earlier.stream()
                .filter(host -> !host.isReplica())
                .findFirst()
                .orElse(earlier.isEmpty() ? null : earlier.get(0));
        // Asked again, so that a replica has had a moment to apply what the primary had.
        List<HostStatus> later = standings(group);
        List<ServerReport> result = new ArrayList<>();
        for (ServerReport report : reports) {
            List<Finding> findings = new ArrayList<>(report.ofSink());
            for (HostStatus host : later) {
                if (primary != null
                        && host.address().equals(report.address())
                        && !host.address().equals(primary.address())) {
                    findings.add(compare(primary, host, later));
                }
            }
            result.add(new ServerReport(report.address(), report.ofServer(), findings));
        }
        return result;
    }

    private static List<HostStatus> standings(ServerGroup group) {
        try (Peers peers = new Peers(group, null);
                ServerAccess waiter = new ServerAccess()) {
            return peers.awaitFirst(waiter);
        }
    }

    private static Finding compare(HostStatus primary, HostStatus host, List<HostStatus> all) {
        for (HostStatus other : all) {
            Finding conflict = SharedHistory.conflict(host, other);
            if (conflict != null) {
                return conflict;
            }
        }
        String objection = SharedHistory.objection(primary, host);
        if (objection != null) {
            return Finding.failure(SharedHistory.TOPIC, objection, List.of());
        }
        List<Gtid> lacking = primary.leadOver(host);
        return lacking.isEmpty()
                ? Finding.ok(SharedHistory.TOPIC, "The server has all that " + primary.address() + " has.")
                : Finding.warning(
                        SharedHistory.TOPIC,
                        "The server is behind " + primary.address() + ", which has " + HighestGtids.of(lacking)
                                + ". It can take a sink over only once it has caught up.",
                        List.of());
    }
}
