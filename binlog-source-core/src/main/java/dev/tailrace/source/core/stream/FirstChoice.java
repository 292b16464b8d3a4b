package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.source.core.continuity.Trail;
import dev.tailrace.source.core.hosts.Kinship;
import dev.tailrace.source.core.hosts.Peers;
import dev.tailrace.source.core.hosts.Standing;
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
    private @Nullable List<Standing> peers;

    FirstChoice(ServerGroup group, ChangeRequest request, ServerAccess access) {
        this.group = group;
        this.request = request;
        this.access = access;
        this.peers = group.failsOver() && (request.resumeAt() == null || request.untilCaughtUp()) ? null : List.of();
    }

    /** Takes the server's standing after those of the others, so that it is not behind them for having been asked first. */
    Standing standingOf(Server server) {
        if (peers == null) {
            try (Peers asked = new Peers(group, null)) {
                peers = asked.awaitFirst(access);
            }
        }
        Standing standing = Standing.of(server, null);
        for (Standing peer : request.resumeAt() == null ? peers : List.<Standing>of()) {
            String objection = Kinship.objection(standing, peer);
            if (objection != null) {
                throw new ConfigurationException(objection);
            }
        }
        return standing;
    }

    /** Whether a run that ends would get more from another host. */
    boolean isOutdone(Standing standing) {
        for (Standing peer : requireNonNull(peers)) {
            if (request.untilCaughtUp()
                    && peer.canReplace(standing, request.selection().tables())
                    && !peer.leadOver(standing).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** For a sink that starts at the end of this server's log. */
    void noteErrant(Standing standing, Trail trail) {
        for (Standing peer : requireNonNull(peers)) {
            Kinship.noteErrant(standing, peer, trail);
        }
    }

    void made() {
        peers = List.of();
    }
}
