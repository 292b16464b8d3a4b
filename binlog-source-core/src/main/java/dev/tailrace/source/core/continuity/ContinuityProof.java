package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.source.core.flavour.GtidState;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Proves, by GTIDs, that a log goes on from a position, which may have been reached in another. It does so before
 * anything is read, because once the position names the new server, a restart takes its log on trust.
 */
public abstract class ContinuityProof {
    protected final ServerAccess access;
    protected final Server server;
    protected final GtidState state;
    protected final OriginHistory originHistory;
    private final Consent consent;

    /** Whose log the position lies in. */
    public enum Log {
        /** Another server's, or one that this server has since purged or begun afresh. */
        OTHER,
        /** This server's, but the sink has read nothing there yet. */
        SAME_UNREAD,
        /** This server's, which the sink has been reading. */
        SAME_READ
    }

    /**
     * @param gtids the sink's position from now on
     * @param skipped what to ask the server to leave out, or null to ask for the position's offset
     */
    public record Result(GtidPosition gtids, @Nullable GtidPosition skipped) {}

    protected ContinuityProof(ResumeAttempt attempt) {
        access = attempt.access();
        server = attempt.server();
        state = attempt.state();
        originHistory = attempt.originHistory();
        consent = attempt.consent();
    }

    /** The part of a position that the server's files, kept or purged, must account for. */
    public abstract GtidPosition loggedPartOf(GtidPosition gtids);

    /**
     * @param offset where the GTIDs were reached, in the file of whichever server that was
     * @param oldestFile the first that this server still has
     * @throws ServerBehindException if the server lacks what the sink has
     * @throws TailraceException if the sink would miss something, or the histories differ
     */
    public abstract Result prove(GtidPosition gtids, FilePosition offset, Log log, String oldestFile);

    /** @param lacking the last of each origin that the sink has and the server has not */
    protected final void requireNothingLacking(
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
    protected final void requireNothingPurged(List<Gtid> purged, String text) {
        requireNone(
                purged,
                "has purged " + text + ", which the sink still needs. Connect to a server that keeps its log longer.",
                message -> new LogPurgedException(message, null).summarised(LogPurgedException.SUMMARY));
    }

    /** Stops, unless the sink would get all of the log or the operator has agreed to less. */
    protected final void requireNone(List<Gtid> lost, String problem, String summary) {
        requireNone(lost, problem, message -> new TailraceException(message).summarised(summary));
    }

    private void requireNone(List<Gtid> lost, String problem, Function<String, TailraceException> failure) {
        if (!lost.isEmpty() && !consent.covers(last(lost))) {
            throw failure.apply("The server at " + server.address() + " " + problem + " " + consent.remedy(last(lost)));
        }
        lost.forEach(originHistory::excuse);
    }

    private static String last(List<Gtid> gtids) {
        return gtids.get(gtids.size() - 1).toString();
    }
}
