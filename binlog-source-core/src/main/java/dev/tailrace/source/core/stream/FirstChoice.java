package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.continuity.OriginHistory;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.hosts.Peers;
import dev.tailrace.source.core.hosts.SharedHistory;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a server against the other hosts before a stream first reads. A new sink, and a run that ends, get no later
 * chance to find that it was the wrong one. Any other stream does not wait for the other hosts to answer.
 */
final class FirstChoice {
    private final ServerGroup group;
    private final ChangeRequest request;
    private final ServerAccess access;
    private @Nullable List<HostStatus> peers;

    FirstChoice(ServerGroup group, ChangeRequest request, ServerAccess access) {
        this.group = group;
        this.request = request;
        this.access = access;
        this.peers = group.failsOver() && (request.resumeAt() == null || request.untilCaughtUp()) ? null : List.of();
    }

    /** Takes the server's standing after those of the others, so that it is not behind them for having been asked first. */
    HostStatus statusOf(Server server) {
        if (peers == null) {
            try (Peers asked = new Peers(group, null)) {
                peers = asked.awaitFirst(access);
            }
        }
        HostStatus status = HostStatus.of(server, null);
        for (HostStatus peer : request.resumeAt() == null ? peers : List.<HostStatus>of()) {
            String objection = SharedHistory.objection(status, peer);
            if (objection != null) {
                throw new ConfigurationException(objection);
            }
            Finding conflict = SharedHistory.conflict(peer, status);
            if (conflict != null) {
                throw new ConfigurationException("The server at " + peer.address() + " is not ready. " + conflict);
            }
        }
        return status;
    }

    /** Whether a run that ends would get more from another host. */
    boolean isOutdone(HostStatus status) {
        for (HostStatus peer : requireNonNull(peers)) {
            if (request.untilCaughtUp()
                    && peer.canReplace(status, request.selection().tables())
                    && !peer.leadOver(status).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** For a sink that starts at the end of this server's log. */
    void noteErrant(HostStatus status, OriginHistory originHistory) {
        if (status.node() != null) {
            status.own().gtids().forEach(alone -> originHistory.disown(alone, new HighestGtids()));
        }
        for (HostStatus peer : requireNonNull(peers)) {
            SharedHistory.noteErrant(status, peer, originHistory);
        }
    }

    void made() {
        peers = List.of();
    }
}
