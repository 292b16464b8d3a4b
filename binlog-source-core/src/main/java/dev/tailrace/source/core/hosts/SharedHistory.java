package dev.tailrace.source.core.hosts;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.source.core.continuity.OriginHistory;
import org.jspecify.annotations.Nullable;

/** Whether the hosts of a new sink belong together. Later, the sink's position shows that. */
public final class SharedHistory {
    public static final String TOPIC = "hosts";

    private SharedHistory() {}

    /** Null if nothing speaks against it. */
    public static @Nullable String objection(HostStatus one, HostStatus other) {
        if (one.gtids().executed() == null
                || other.gtids().executed() == null
                || isYetToApply(one)
                || isYetToApply(other)
                || one.sharesClusterWith(other)) {
            return null;
        }
        boolean sameIdentity = one.identity().equals(other.identity());
        if (sameIdentity && one.installation().equals(other.installation())) {
            return null;
        }
        String reason;
        if (sameIdentity && !one.hasSource() && !other.hasSource()) {
            reason = "both have " + one.identity() + " and neither is a replica";
        } else if (one.has().gtids().stream().noneMatch(other.has()::knowsOriginOf)) {
            reason = "they have no transaction in common";
        } else {
            return null;
        }
        return "The servers at " + one.address() + " and " + other.address() + " are unrelated: " + reason
                + ". source.hosts is for servers that replicate the same data, and a sink reads one of them at a time. Give each of these a configuration of its own.";
    }

    /** The failure of a host whose GTIDs do not go with those of another node of its cluster. */
    public static @Nullable Finding conflict(HostStatus host, HostStatus other) {
        return host.node() != null && other.node() != null && host.sharesClusterWith(other)
                ? host.node().conflictWith(other.node(), other.address())
                : null;
    }

    private static boolean isYetToApply(HostStatus server) {
        return server.hasSource() && server.has().beyond(server.own()).isEmpty();
    }

    /**
     * Tells the origin history of a sink that starts now which transactions are errant.
     *
     * @param followed taken after the peer's
     */
    public static void noteErrant(HostStatus followed, HostStatus peer, OriginHistory originHistory) {
        if (peer.sharesClusterWith(followed)) {
            peer.own().beyond(followed.has()).forEach(originHistory::excuse);
            return;
        }
        if (peer.hasSource() && (peer.readOnly() || !followed.hasSource())) {
            (followed.hasSource() ? peer.own() : peer.has())
                    .beyond(followed.has())
                    .forEach(originHistory::excuse);
        }
        if (followed.hasSource() && !peer.hasSource()) {
            followed.own().beyond(peer.has()).forEach(errant -> originHistory.disown(errant, peer.has()));
        }
    }
}
