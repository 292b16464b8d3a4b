package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.LogPurgedException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.check.ReplicaFilters;
import dev.tailrace.source.core.continuity.Consent;
import dev.tailrace.source.core.continuity.ContinuityFlavour;
import dev.tailrace.source.core.continuity.ContinuityProof;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.OriginHistory;
import dev.tailrace.source.core.continuity.ResumeAttempt;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Proves that a server's log goes on from a position, with no gap and no other history, and says how to ask for it. */
final class Resumption {
    private final ServerAccess access;
    private final Server server;
    private final HostStatus status;
    private final ResumePoint resumePoint;
    private final Position position;
    private final boolean sameServer;
    private final TableFilter tables;
    private final Consent consent;

    /**
     * @param resumePoint where the sink stands on this server
     * @param skipped the GTIDs to ask the server to skip, or null to ask for the position's offset
     */
    record Proof(ResumePoint resumePoint, @Nullable GtidPosition skipped) {}

    Resumption(ServerAccess access, Server server, HostStatus status, ResumePoint resumePoint, TableFilter tables) {
        this.access = access;
        this.server = server;
        this.status = status;
        this.resumePoint = resumePoint.on(server.replication());
        this.position = requireNonNull(this.resumePoint.position());
        this.sameServer = server.identity().equals(position.server());
        this.tables = tables;
        this.consent = new Consent(resumePoint.skip());
    }

    /** @param failsOver whether there are other hosts to turn to */
    Proof prove(boolean failsOver) {
        FilterStop filterStop = resumePoint.filterStop();
        if (filterStop != null) {
            filterStop.requireAccepted(position, consent);
        }
        GtidPosition executed = status.gtids().executed();
        GtidPosition gtids = executed == null ? null : position.gtids();
        if (gtids != null && executed != null && !gtids.isEmpty() && gtids.getClass() != executed.getClass()) {
            throw new TailraceException(
                    "The position " + gtids + " is not one of " + server.version() + ", which answers at "
                            + server.address() + ". Connect to the server that it came from, or " + Consent.START_OVER);
        }
        List<FilePosition> files = server.logFiles();
        boolean reset = wasReset(files);
        // All is well with a new log that begins exactly where the old one was left.
        if (reset && (gtids == null || gtids.isEmpty() || !gtids.equals(purged(files)))) {
            throw reset(executed);
        }
        if (gtids == null) {
            requireOffset(files);
            return new Proof(resumePoint, null);
        }
        OriginHistory originHistory = resumePoint.originHistory().at(gtids);
        ContinuityProof continuity = ContinuityFlavour.of(server)
                .continuity(new ResumeAttempt(
                        access, server, lastServer(), status.gtids(), originHistory, consent, tables));
        boolean fileKept = sameServer && endOf(position.file().file(), files) != null;
        // All that was read lay in the purged files. If it is still to come, the numbers are being used again.
        if (sameServer && !fileKept && !purged(files).containsAll(continuity.loggedPartOf(gtids))) {
            throw reset(executed);
        }
        originHistory.begin(status.gtids(), sameServer);
        if (failsOver || !sameServer) {
            requireUnfiltered(originHistory);
        }
        ContinuityProof.Result result = continuity.prove(
                gtids,
                position.file(),
                logOfPosition(fileKept && !reset),
                files.get(0).file());
        return proof(result.gtids(), originHistory, result.skipped());
    }

    /** A position names a new server only once a transaction has been read there. */
    private String lastServer() {
        FileCreation fileCreation = resumePoint.fileCreation();
        return fileCreation == null ? position.server() : fileCreation.server();
    }

    private ContinuityProof.Log logOfPosition(boolean fileIntact) {
        FileCreation fileCreation = resumePoint.fileCreation();
        if (!fileIntact || (fileCreation != null && !fileCreation.server().equals(server.identity()))) {
            return ContinuityProof.Log.OTHER;
        }
        return fileCreation == null ? ContinuityProof.Log.SAME_UNREAD : ContinuityProof.Log.SAME_READ;
    }

    private Proof proof(GtidPosition gtids, OriginHistory originHistory, @Nullable GtidPosition skipped) {
        return new Proof(
                new ResumePoint(
                        new Position(gtids, position.file(), position.server()),
                        resumePoint.fileCreation(),
                        originHistory,
                        null,
                        consent.isUsed() ? null : resumePoint.skip()),
                skipped);
    }

    /** A primary may share its replicas' options, which do nothing while it applies nothing. */
    private void requireUnfiltered(OriginHistory originHistory) {
        List<Map<String, String>> statuses =
                new ArrayList<>(server.connection().records(server.replication().endOfLogStatement()));
        statuses.add(server.administration().replicaFilters());
        ReplicaFilters filters = new ReplicaFilters(statuses).and(status.filters());
        boolean applies = status.replicates()
                || !status.has().beyond(status.own()).stream().allMatch(originHistory::accountsFor);
        if (applies && filters.canHit(tables)) {
            throw new TailraceException(
                            "The server at " + server.address()
                                    + " leaves some of the sink's tables out of what it replicates (" + filters
                                    + "), so their changes would be lost. Connect to a server without such filters, or exclude those tables from the sink.")
                    .summarised("The server filters the sink's tables.");
        }
    }

    private boolean wasReset(List<FilePosition> files) {
        FileCreation fileCreation = resumePoint.fileCreation();
        FilePosition end = endOf(position.file().file(), files);
        if (sameServer && (end == null ? files.get(files.size() - 1) : end).compareTo(position.file()) < 0) {
            return true;
        }
        return fileCreation != null
                && fileCreation.server().equals(server.identity())
                && endOf(fileCreation.file(), files) != null
                && access.creationOf(fileCreation.file()).getEpochSecond() != fileCreation.created();
    }

    private TailraceException reset(@Nullable GtidPosition executed) {
        return new TailraceException("The log of " + server.address() + " is no longer the one that was read up to "
                        + position + ": the server was reset or restored, or lost the end of its log in a crash."
                        + (executed == null
                                ? ""
                                : " It now has '" + executed + "', and may have used those GTIDs again.")
                        + " Connect to a server that has the old history, or " + Consent.START_OVER)
                .summarised("The server's log was reset or restored.");
    }

    private void requireOffset(List<FilePosition> files) {
        if (!sameServer) {
            throw new TailraceException(
                    "The position " + position.file() + " belongs to the server " + position.server()
                            + ", but " + server.address() + " is " + server.identity()
                            + ". Without GTIDs it means nothing there. "
                            + "Connect to the first server, or " + Consent.START_OVER);
        }
        if (endOf(position.file().file(), files) == null) {
            throw new LogPurgedException(
                            "The server at " + server.address() + " has purged the log from "
                                    + position.file() + " up to " + files.get(0).file()
                                    + ", which the sink still needs. To go on, " + Consent.START_OVER,
                            null)
                    .summarised(LogPurgedException.SUMMARY);
        }
    }

    private GtidPosition purged(List<FilePosition> files) {
        return server.replication().purged(files.get(0).file());
    }

    private static @Nullable FilePosition endOf(String file, List<FilePosition> files) {
        return files.stream().filter(end -> end.file().equals(file)).findFirst().orElse(null);
    }
}
