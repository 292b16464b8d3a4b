package dev.tailrace.source.core.stream;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.check.StartGate;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a server, at each heartbeat, whether the log that it sends is still the live one. */
final class IdleLogCheck {
    private final ServerAccess access;
    private @Nullable FilePosition strandedAt;

    IdleLogCheck(ServerAccess access) {
        this.access = access;
    }

    /**
     * Whether the server's log ends here.
     *
     * @throws TransientException if it has gone on elsewhere. After a reset, a server can keep sending heartbeats from
     *     a file that is gone, and never another change.
     */
    boolean endsAt(FilePosition here) {
        Server server = access.second();
        boolean stranded = !server.endOfLog().equals(here);
        // Once may be a commit that is on its way.
        if (stranded && here.equals(strandedAt)) {
            throw new TransientException(
                    "The log that " + server.address() + " sends has stopped following the one that it writes.");
        }
        strandedAt = stranded ? here : null;
        Finding unlogged = server.unloggedUpdates();
        if (unlogged != null) {
            throw StartGate.refusal(server, List.of(unlogged));
        }
        return !stranded;
    }
}
