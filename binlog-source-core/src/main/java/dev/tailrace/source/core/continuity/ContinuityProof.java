package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Proves, by GTIDs, that a log goes on from a position that was reached in another. It does so before anything is read,
 * because once the position names the new server, a restart takes its log on trust.
 */
public abstract sealed class ContinuityProof permits MariaDbContinuity, MySqlContinuity {
    final ServerAccess access;
    final Server server;
    final OriginHistory originHistory;
    private final Consent consent;

    /**
     * @param gtids the sink's position from now on
     * @param skipped what to ask the server to leave out
     */
    public record Result(GtidPosition gtids, GtidPosition skipped) {}

    /** @param trail is brought to where the sink then stands */
    ContinuityProof(ServerAccess access, Server server, OriginHistory originHistory, Consent consent) {
        this.access = access;
        this.server = server;
        this.originHistory = originHistory;
        this.consent = consent;
    }

    /** @param lacking the last of each origin that the sink has and the server has not */
    final void requireNothingLacking(
            List<Gtid> lacking, HighestGtids has, Function<List<Gtid>, String> text, GtidPosition executed) {
        List<Gtid> needed = new ArrayList<>();
        for (Gtid gtid : lacking) {
            if (originHistory.isOptionalAfter(gtid, has.numberOf(gtid))) {
                originHistory.excuse(gtid);
            } else {
                needed.add(gtid);
            }
        }
        if (!needed.isEmpty() && !consent.covers(last(needed))) {
            throw new ServerBehindException(
                    "The sink has " + text.apply(needed) + ", which " + server.address() + " lacks: it has '" + executed
                            + "'. If it is a replica that is catching up, raise source.catch-up-timeout. If the histories have diverged, connect to a server that has those transactions. "
                            + consent.remedy(last(needed)));
        }
        lacking.forEach(gtid -> originHistory.goBackTo(gtid, has));
    }

    /** @param purged the last of each origin that the server has purged and the sink does not account for */
    final void requireNothingPurged(List<Gtid> purged, String text) {
        requireNone(
                purged,
                "has purged " + text + ", which the sink still needs. Connect to a server that keeps its log longer.",
                "The server has purged a part of its log that the sink needs.");
    }

    /** Stops, unless the sink would get all of the log or the operator has agreed to less. */
    final void requireNone(List<Gtid> lost, String problem, String summary) {
        if (!lost.isEmpty() && !consent.covers(last(lost))) {
            throw new TailraceException(
                            "The server at " + server.address() + " " + problem + " " + consent.remedy(last(lost)))
                    .summarised(summary);
        }
        lost.forEach(originHistory::excuse);
    }

    private static String last(List<Gtid> gtids) {
        return gtids.get(gtids.size() - 1).toString();
    }
}
