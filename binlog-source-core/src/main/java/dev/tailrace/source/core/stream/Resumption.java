package dev.tailrace.source.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.check.ReplicaFilters;
import dev.tailrace.source.core.continuity.Consent;
import dev.tailrace.source.core.continuity.ContinuityProof;
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.MariaDbContinuity;
import dev.tailrace.source.core.continuity.MySqlContinuity;
import dev.tailrace.source.core.continuity.OriginHistory;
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
        this.resumePoint = resumePoint;
        this.position = requireNonNull(resumePoint.position());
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
        boolean fileKept = sameServer && endOf(position.file().file(), files) != null;
        // All that was read lay in the purged files. If it is still to come, the numbers are being used again.
        if (sameServer && !fileKept && !purged(files).containsAll(inLoggedDomains(gtids))) {
            throw reset(executed);
        }
        OriginHistory originHistory = resumePoint.originHistory().at(gtids);
        originHistory.begin(status.gtids(), sameServer);
        if (failsOver || !sameServer) {
            requireUnfiltered(originHistory);
        }
        FileStamp stamp = resumePoint.stamp();
        boolean sameLog = fileKept && !reset && (stamp == null || stamp.server().equals(server.identity()));
        return executed instanceof MariaDbPosition
                ? onMariaDb(MariaDbPosition.from(gtids), originHistory, sameLog)
                : onMySql(MySqlGtidSet.from(gtids), originHistory, sameLog, MySqlGtidSet.from(purged(files)));
    }

    private Proof onMySql(MySqlGtidSet gtids, OriginHistory originHistory, boolean sameLog, MySqlGtidSet purged) {
        // In its own unbroken log, a server has all that we read there, even what it is still committing.
        if (sameLog && gtids.containsAll(purged)) {
            return proof(gtids, originHistory, gtids);
        }
        MySqlGtidSet executed = MySqlGtidSet.from(requireNonNull(status.gtids().executed()));
        ContinuityProof.Result result =
                new MySqlContinuity(access, server, originHistory, consent).prove(gtids, executed, purged);
        return proof(result.gtids(), originHistory, result.skipped());
    }

    private Proof onMariaDb(MariaDbPosition gtids, OriginHistory originHistory, boolean sameLog) {
        boolean wasRead = sameLog && resumePoint.stamp() != null;
        boolean placed = wasRead || (sameLog && isSeededAt(gtids));
        if (placed && offsetStandsFor(gtids)) {
            return proof(gtids, originHistory, null);
        }
        MariaDbContinuity takeover = new MariaDbContinuity(access, server, originHistory, consent, tables, wasRead);
        ContinuityProof.Result result =
                placed ? takeover.locate(gtids, status.gtids()) : takeover.prove(gtids, status.gtids());
        return proof(result.gtids(), originHistory, result.skipped());
    }

    /** In a domain that its log lacks, a server takes any start without a word, and goes on from what it has applied. */
    private boolean isSeededAt(MariaDbPosition start) {
        return start.gtids().stream()
                .allMatch(gtid -> status.gtids().logsDomainOf(gtid)
                        || status.gtids().applied().contains(gtid));
    }

    /** It does not just after a takeover, while the position is ahead of the offset in some domain. */
    private boolean offsetStandsFor(MariaDbPosition gtids) {
        GtidPosition atOffset = server.replication().gtidsAt(position.file());
        return gtids.equals(atOffset) || inLoggedDomains(gtids).equals(atOffset);
    }

    /** A MariaDB domain may have been deleted, or have been idle since this server was seeded. */
    private GtidPosition inLoggedDomains(GtidPosition gtids) {
        if (!(gtids instanceof MariaDbPosition mariaDb)) {
            return gtids;
        }
        MariaDbPosition logged = MariaDbPosition.empty();
        for (MariaDbGtid gtid : mariaDb.gtids()) {
            logged = status.gtids().logsDomainOf(gtid) ? logged.with(gtid) : logged;
        }
        return logged;
    }

    private Proof proof(GtidPosition gtids, OriginHistory originHistory, @Nullable GtidPosition skipped) {
        return new Proof(
                new ResumePoint(
                        new Position(gtids, position.file(), position.server()),
                        resumePoint.stamp(),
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
        FileStamp stamp = resumePoint.stamp();
        FilePosition end = endOf(position.file().file(), files);
        if (sameServer && (end == null ? files.get(files.size() - 1) : end).compareTo(position.file()) < 0) {
            return true;
        }
        return stamp != null
                && stamp.server().equals(server.identity())
                && endOf(stamp.file(), files) != null
                && access.creationOf(stamp.file()).getEpochSecond() != stamp.created();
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
            throw new TailraceException("The server at " + server.address() + " has purged the log from "
                            + position.file() + " up to " + files.get(0).file()
                            + ", which the sink still needs. To go on, " + Consent.START_OVER)
                    .summarised("The server has purged a part of its log that the sink needs.");
        }
    }

    private GtidPosition purged(List<FilePosition> files) {
        return server.replication().purged(files.get(0).file());
    }

    private static @Nullable FilePosition endOf(String file, List<FilePosition> files) {
        return files.stream().filter(end -> end.file().equals(file)).findFirst().orElse(null);
    }
}
