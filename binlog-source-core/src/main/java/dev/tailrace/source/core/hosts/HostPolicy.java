package dev.tailrace.source.core.hosts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.continuity.HighestGtids;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides, from a series of standings, when a sink should leave its server. It outlasts connections. */
public final class HostPolicy {
    /** A server may be between two states at one look, as while it is pointed at another source. */
    private static final int LOOKS_TO_BE_SURE = 2;

    private final List<String> addresses;
    private final TableFilter tables;
    private final long patience;

    /** Hosts that were tried in vain. */
    private final CoolDowns refused;

    /** Hosts that were left, and may seem fit again at once. Only a stall sends the sink back to them early. */
    private final CoolDowns left;

    private final Map<String, Lead> leads = new HashMap<>();
    private final Map<String, Integer> fitLooks = new HashMap<>();
    private int stalledLooks;
    private @Nullable HostStatus before;
    private @Nullable HostStatus beforeThat;

    /** What a peer had, and the followed server lacked, at some time. */
    private record Lead(long since, HostStatus peer) {}

    /**
     * @param addresses in the order of preference
     * @param patience how long a server may stay behind another, and how long a host is first left alone after a move
     */
    public HostPolicy(List<String> addresses, TableFilter tables, Duration patience) {
        this.addresses = addresses;
        this.tables = tables;
        this.patience = patience.toNanos();
        this.refused = new CoolDowns(this.patience);
        this.left = new CoolDowns(this.patience);
    }

    /** The sink has just taken a server, knowing how it stands. */
    public void follow(HostStatus followed) {
        refused.cancel(followed.address());
        leads.clear();
        fitLooks.clear();
        before = null;
        beforeThat = null;
        stalledLooks = followed.isStalled() ? LOOKS_TO_BE_SURE : 0;
    }

    /** @param now as {@link System#nanoTime} gives it */
    public HostDecision judge(HostStatus followed, List<HostStatus> peers, long now) {
        stalledLooks = followed.isStalled() ? stalledLooks + 1 : 0;
        // A peer's standing is up to one look old, so it is held against what the followed server had before that.
        HostStatus last = requireNonNullElse(before, followed);
        HostStatus earlier = requireNonNullElse(beforeThat, last);
        beforeThat = before;
        before = followed;
        List<String> answering = peers.stream().map(HostStatus::address).toList();
        leads.keySet().retainAll(answering);
        fitLooks.keySet().retainAll(answering);
        if (!followed.isReplica() && !followed.own().beyond(last.own()).isEmpty()) {
            leads.clear(); // It takes the writes, so it is behind nobody.
        }
        String stopped = stalledLooks >= LOOKS_TO_BE_SURE ? followed.trouble() : null;
        HostDecision verdict = stopped == null ? new HostDecision.Stay() : new HostDecision.Stalled(stopped);
        for (HostStatus peer : peers) {
            String behind = staysBehind(followed, peer, now)
                    ? "stays behind " + peer.address() + ", which has " + HighestGtids.of(peer.leadOver(followed))
                    : null;
            String reason = stopped != null ? stopped : behind != null ? behind : reasonToReturn(followed, peer, now);
            if (staysFit(peer, earlier) && reason != null && refused.isOver(peer.address(), now)) {
                refused.begin(peer.address(), now);
                left.begin(followed.address(), now);
                return new HostDecision.Leave(peer.address(), reason);
            }
            // Of two primaries that have diverged, the one that is no longer written to has been left behind.
            if (stopped == null && behind != null && (followed.isReplica() || hasGoneOn(peer))) {
                verdict = new HostDecision.Stalled(behind);
            }
        }
        return verdict;
    }

    private @Nullable String reasonToReturn(HostStatus followed, HostStatus peer, long now) {
        boolean listedBefore = addresses.indexOf(peer.address()) < addresses.indexOf(followed.address());
        return followed.isReplica() && listedBefore && left.isOver(peer.address(), now)
                ? "is a replica, and a host that is listed before it has caught up"
                : null;
    }

    private boolean staysFit(HostStatus peer, HostStatus followed) {
        int looks = peer.canReplace(followed, tables) ? fitLooks.getOrDefault(peer.address(), 0) + 1 : 0;
        fitLooks.put(peer.address(), looks);
        return looks >= LOOKS_TO_BE_SURE;
    }

    private boolean hasGoneOn(HostStatus peer) {
        return !peer.beyond(requireNonNull(leads.get(peer.address())).peer()).isEmpty();
    }

    private boolean staysBehind(HostStatus followed, HostStatus peer, long now) {
        Lead lead = leads.get(peer.address());
        if (lead == null || lead.peer().leadOver(followed).isEmpty()) {
            leads.put(peer.address(), new Lead(now, peer));
            return false;
        }
        return now - lead.since() >= patience;
    }
}
