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
import dev.tailrace.source.core.continuity.FilterStop;
import dev.tailrace.source.core.continuity.MariaDbTakeover;
import dev.tailrace.source.core.continuity.MySqlTakeover;
import dev.tailrace.source.core.continuity.Takeover;
import dev.tailrace.source.core.continuity.Trail;
import dev.tailrace.source.core.hosts.Standing;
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
    private final Standing standing;
    private final Bookmark bookmark;
    private final Position position;
    private final boolean sameServer;
    private final TableFilter tables;
    private final Consent consent;

    /**
     * @param bookmark where the sink stands on this server
     * @param skipped the GTIDs to ask the server to skip, or null to ask for the position's offset
     */
    record Proof(Bookmark bookmark, @Nullable GtidPosition skipped) {}

    Resumption(ServerAccess access, Server server, Standing standing, Bookmark bookmark, TableFilter tables) {
        this.access = access;
        this.server = server;
        this.standing = standing;
        this.bookmark = bookmark;
        this.position = requireNonNull(bookmark.position());
        this.sameServer = server.identity().equals(position.server());
        this.tables = tables;
        this.consent = new Consent(bookmark.skip());
    }

    /** @param failsOver whether there are other hosts to turn to */
    Proof prove(boolean failsOver) {
        FilterStop filterStop = bookmark.filterStop();
        if (filterStop != null) {
            filterStop.requireAccepted(position, consent);
        }
        GtidPosition executed = standing.gtids().executed();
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
            return new Proof(bookmark, null);
        }
        boolean fileKept = sameServer && endOf(position.file().file(), files) != null;
        // All that was read lay in the purged files. If it is still to come, the numbers are being used again.
        if (sameServer && !fileKept && !purged(files).containsAll(inLoggedDomains(gtids))) {
            throw reset(executed);
        }
        Trail trail = bookmark.trail().at(gtids);
        trail.begin(standing.gtids(), sameServer);
        if (failsOver || !sameServer) {
            requireUnfiltered(trail);
        }
        FileStamp stamp = bookmark.stamp();
        boolean sameLog = fileKept && !reset && (stamp == null || stamp.server().equals(server.identity()));
        return executed instanceof MariaDbPosition
                ? onMariaDb(MariaDbPosition.from(gtids), trail, sameLog)
                : onMySql(MySqlGtidSet.from(gtids), trail, sameLog, MySqlGtidSet.from(purged(files)));
    }

    private Proof onMySql(MySqlGtidSet gtids, Trail trail, boolean sameLog, MySqlGtidSet purged) {
        // In its own unbroken log, a server has all that we read there, even what it is still committing.
        if (sameLog && gtids.containsAll(purged)) {
            return proof(gtids, trail, gtids);
        }
        MySqlGtidSet executed =
                MySqlGtidSet.from(requireNonNull(standing.gtids().executed()));
        Takeover.Result result = new MySqlTakeover(access, server, trail, consent).prove(gtids, executed, purged);
        return proof(result.gtids(), trail, result.skipped());
    }

    private Proof onMariaDb(MariaDbPosition gtids, Trail trail, boolean sameLog) {
        boolean wasRead = sameLog && bookmark.stamp() != null;
        boolean placed = wasRead || (sameLog && isSeededAt(gtids));
        if (placed && offsetStandsFor(gtids)) {
            return proof(gtids, trail, null);
        }
        MariaDbTakeover takeover = new MariaDbTakeover(access, server, trail, consent, tables, wasRead);
        Takeover.Result result =
                placed ? takeover.locate(gtids, standing.gtids()) : takeover.prove(gtids, standing.gtids());
        return proof(result.gtids(), trail, result.skipped());
    }

    /** In a domain that its log lacks, a server takes any start without a word, and goes on from what it has applied. */
    private boolean isSeededAt(MariaDbPosition start) {
        return start.gtids().stream()
                .allMatch(gtid -> standing.gtids().logsDomainOf(gtid)
                        || standing.gtids().applied().contains(gtid));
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
            logged = standing.gtids().logsDomainOf(gtid) ? logged.with(gtid) : logged;
        }
        return logged;
    }

    private Proof proof(GtidPosition gtids, Trail trail, @Nullable GtidPosition skipped) {
        return new Proof(
                new Bookmark(
                        new Position(gtids, position.file(), position.server()),
                        bookmark.stamp(),
                        trail,
                        null,
                        consent.isUsed() ? null : bookmark.skip()),
                skipped);
    }

    /** A primary may share its replicas' options, which do nothing while it applies nothing. */
    private void requireUnfiltered(Trail trail) {
        List<Map<String, String>> statuses =
                new ArrayList<>(server.connection().records(server.replication().endOfLogStatement()));
        statuses.add(server.administration().replicaFilters());
        ReplicaFilters filters = new ReplicaFilters(statuses).and(standing.filters());
        boolean applies = standing.replicates()
                || !standing.has().beyond(standing.own()).stream().allMatch(trail::accountsFor);
        if (applies && filters.canHit(tables)) {
            throw new TailraceException(
                            "The server at " + server.address()
                                    + " leaves some of the sink's tables out of what it replicates (" + filters
                                    + "), so their changes would be lost. Connect to a server without such filters, or exclude those tables from the sink.")
                    .summarised("The server filters the sink's tables.");
        }
    }

    private boolean wasReset(List<FilePosition> files) {
        FileStamp stamp = bookmark.stamp();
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
