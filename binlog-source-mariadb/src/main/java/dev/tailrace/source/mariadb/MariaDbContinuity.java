package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.format.group.GroupListener;
import dev.tailrace.format.group.GroupSplitter;
import dev.tailrace.format.verification.FormatDescription;
import dev.tailrace.source.core.continuity.ContinuityProof;
import dev.tailrace.source.core.continuity.FingerprintCheck;
import dev.tailrace.source.core.continuity.FingerprintSearch;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.continuity.ResumeAttempt;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Asked for its log after some GTIDs, MariaDB skips all that comes before them, and starts with the next higher number
 * if it never logged them. It says nothing of either. So its log is read once beforehand, from the last file that
 * begins within what the sink has been through.
 */
final class MariaDbContinuity extends ContinuityProof {
    private final Relevance relevance;
    private final GaleraMove galera;
    private final Map<Long, DomainWalk> domains = new TreeMap<>();

    /** Whether the sink has been reading this very log, and so takes it as it is. */
    private boolean mayHaveGaps;

    MariaDbContinuity(ResumeAttempt attempt) {
        super(attempt);
        relevance = new Relevance(attempt.tables());
        galera = new GaleraMove((MariaDbReplication) server.replication(), attempt.lastServer());
    }

    /** A domain may have been deleted, or have been idle since this server was seeded. */
    @Override
    public GtidPosition loggedPartOf(GtidPosition gtids) {
        MariaDbPosition logged = MariaDbPosition.empty();
        for (MariaDbGtid gtid : MariaDbPosition.from(gtids).gtids()) {
            logged = state.logsDomainOf(gtid) ? logged.with(gtid) : logged;
        }
        return logged;
    }

    @Override
    public Result prove(GtidPosition gtids, FilePosition offset, Log log, String oldestFile) {
        MariaDbPosition position = MariaDbPosition.from(gtids);
        mayHaveGaps = log == Log.SAME_READ;
        boolean inThisLog = log == Log.SAME_READ || (log == Log.SAME_UNREAD && isSeededAt(position));
        Gtid mark = galera.clusterGtidIn(position);
        if (inThisLog && mark != null && !originHistory.hasFingerprint()) {
            takeFingerprint(mark, offset);
        }
        if (!inThisLog) {
            requireSameNumbering(position);
            requireAllThatWasRead();
        } else if (standsFor(offset, position)) {
            return new Result(position, null);
        }
        return locate(position);
    }

    /** In a domain that its log lacks, a server takes any start without a word, and goes on from what it has applied. */
    private boolean isSeededAt(MariaDbPosition start) {
        return start.gtids().stream()
                .allMatch(gtid -> state.logsDomainOf(gtid) || state.applied().contains(gtid));
    }

    /** It does not just after a takeover, while the position is ahead of the offset in some domain. */
    private boolean standsFor(FilePosition offset, MariaDbPosition position) {
        GtidPosition atOffset = server.replication().gtidsAt(offset);
        return position.equals(atOffset) || loggedPartOf(position).equals(atOffset);
    }

    /** @see GaleraNode */
    private void requireSameNumbering(MariaDbPosition position) {
        String reason = galera.staysOnServer() ? null : galera.whyNumberingMayDiffer();
        if (reason != null) {
            requireNone(
                    List.copyOf(position.gtids()),
                    "is not the one that the sink was reading (" + galera.lastServer()
                            + "), and its GTIDs cannot be trusted. "
                            + reason + " For now, connect to that server. If this is it under a new host name or"
                            + " port, the difference does not matter.",
                    "The Galera nodes do not share their GTIDs. 'tailrace check' prints the fix.");
        }
    }

    private void requireAllThatWasRead() {
        HighestGtids has = HighestGtids.of(state);
        List<Gtid> lacking = originHistory.read().beyond(has);
        requireNothingLacking(
                lacking, has, needed -> HighestGtids.of(needed).toString(), requireNonNull(state.executed()));
    }

    private Result locate(MariaDbPosition position) {
        FingerprintCheck fingerprint = FingerprintCheck.of(originHistory, server);
        FilePosition end = server.endOfLog();
        List<FilePosition> files = server.logFiles();
        FileStart head = FileStart.last(
                access,
                files,
                file -> file.earlier().stream().allMatch(originHistory::accountsFor)
                        && (fingerprint == null || !file.follows(fingerprint.gtid())));
        List<Gtid> purged = head.earlier().stream()
                .filter(gtid -> !originHistory.accountsFor(gtid))
                .toList();
        requireNothingPurged(purged, "the transactions after '" + position + "' up to " + HighestGtids.of(purged));
        for (Gtid gtid : head.earlier()) {
            domainOf(gtid).earlier((MariaDbGtid) gtid);
        }
        try (Server beside = access.openAnotherConnection()) {
            ServerLog log = head.logOn(beside);
            Walker walker = new Walker(log, fingerprint);
            GroupSplitter splitter = new GroupSplitter(server.flavour().events(), walker);
            while (!log.hasReached(end)) {
                Event event = log.passNextTo(splitter);
                walker.restarted |=
                        event.type() == EventType.FORMAT_DESCRIPTION && FormatDescription.beginsServersRun(event);
            }
        }
        for (Gtid gtid : HighestGtids.of(state.applied()).beyond(HighestGtids.of(state.logged()))) {
            domainOf(gtid).notLogged((MariaDbGtid) gtid);
        }
        requireNothingLost(position);
        Gtid mark = galera.clusterGtidIn(position);
        if (mark != null
                && !galera.staysOnServer()
                && !FileStart.of(access, files.get(0)).follows(mark)) {
            requireComparedOnGalera(mark, fingerprint);
        }
        return result(position);
    }

    /** @param mark the sink's GTID among those of the cluster */
    private void requireComparedOnGalera(Gtid mark, @Nullable FingerprintCheck fingerprint) {
        boolean recorded = fingerprint != null && galera.isOfCluster(fingerprint.gtid());
        if (recorded ? !requireNonNull(fingerprint).hasCompared() : galera.comesFromNode()) {
            requireNone(
                    List.of(mark),
                    (recorded
                                    ? "never logged " + mark
                                    : "has " + mark + ", but the sink has no record of what that was")
                            + ", so nothing shows that this Galera node numbers transactions like the one that the sink"
                            + " was reading. Connect to that node.",
                    "The server's log does not go on from the sink's position.");
        }
    }

    /** While the node that it started on is there to ask. */
    private void takeFingerprint(Gtid mark, FilePosition offset) {
        FileStart head = FileStart.last(access, server.logFiles(), file -> !file.follows(mark));
        if (!head.follows(mark)) {
            try (Server beside = access.openAnotherConnection()) {
                FingerprintSearch.take(mark, server, head.logOn(beside), offset, originHistory);
            }
        }
    }

    private void requireNothingLost(MariaDbPosition position) {
        List<Gtid> missing = new ArrayList<>();
        List<Gtid> errant = new ArrayList<>();
        for (DomainWalk domain : domains.values()) {
            missing.addAll(domain.missing());
            errant.addAll(domain.passedOver());
        }
        StringJoiner problem = new StringJoiner(" It also ");
        if (!missing.isEmpty()) {
            problem.add("never logged some transactions after '" + position + "', up to number " + numbers(missing)
                    + ": it was seeded from a later backup, or has skipped or filtered them.");
        }
        if (!errant.isEmpty()) {
            problem.add(
                    "has errant transactions, up to " + HighestGtids.of(errant)
                            + ", which changed the sink's tables on that server alone. They lie before the sink's position, so it would never get them.");
        }
        missing.addAll(errant);
        requireNone(
                missing,
                problem + " Connect to another server.",
                "The server's log does not go on from the sink's position.");
    }

    private static String numbers(List<Gtid> gtids) {
        MariaDbGtid last = (MariaDbGtid) gtids.get(gtids.size() - 1);
        return Long.toUnsignedString(last.sequence()) + " of domain " + last.domain();
    }

    /** The server is asked only for GTIDs that its log has, which it finds exactly. */
    private Result result(MariaDbPosition position) {
        MariaDbPosition skipped = MariaDbPosition.empty();
        for (DomainWalk domain : domains.values()) {
            MariaDbGtid last = domain.resumeAfter();
            skipped = last == null ? skipped : skipped.with(last);
            // Remembered, so that it stops nothing once it has been purged.
            domain.unread().forEach(originHistory::excuse);
        }
        MariaDbPosition gtids = skipped;
        for (MariaDbGtid gtid : position.gtids()) {
            gtids = originHistory.hasRead(gtid) ? gtids.with(gtid) : gtids;
        }
        // Such as a replica's own domain, which the next server must not be asked to have.
        gtids.gtids().stream().filter(gtid -> !originHistory.hasRead(gtid)).forEach(originHistory::passOver);
        return new Result(gtids, skipped);
    }

    private DomainWalk domainOf(Gtid gtid) {
        return domains.computeIfAbsent(
                ((MariaDbGtid) gtid).domain(),
                domain -> new DomainWalk(domain, originHistory, server.replication()::isOwn, mayHaveGaps));
    }

    private final class Walker implements GroupListener {
        private final ServerLog log;
        private final GroupListener fingerprint;
        private @Nullable Gtid gtid;
        private boolean unaccounted;
        private boolean wanted;

        /** Whether the server may have started since the last transaction of its cluster, and so have been seeded. */
        private boolean restarted = true;

        Walker(ServerLog log, @Nullable GroupListener fingerprint) {
            this.log = log;
            this.fingerprint = fingerprint == null ? transaction -> {} : fingerprint;
        }

        @Override
        public void onBegin(Transaction transaction) {
            gtid = transaction.gtid();
            unaccounted = gtid != null && !originHistory.accountsFor(gtid);
            wanted = false;
            fingerprint.onBegin(transaction);
        }

        @Override
        public void onEvent(Event event) {
            wanted = wanted || (unaccounted && relevance.concernsSink(event, log.writer(), log.position()));
            fingerprint.onEvent(event);
        }

        @Override
        public void onCommit(long xid) {
            walk();
            fingerprint.onCommit(xid);
        }

        @Override
        public void onEnd() {
            walk();
            fingerprint.onEnd();
        }

        private void walk() {
            if (!(gtid instanceof MariaDbGtid ended)) {
                return;
            }
            boolean ofCluster = galera.isOfCluster(ended);
            if (ofCluster && !restarted) {
                // Galera spends a number on DDL that fails or does nothing, and no node logs that.
                domainOf(ended).lacksNothingBefore(ended);
            }
            restarted &= !ofCluster;
            domainOf(ended).next(ended, wanted);
            // A cluster has one order for all domains. Without this, what a node logged before it had
            // wsrep_gtid_mode, under numbers that the sink's node gave to other transactions, would be repeated.
            if (ofCluster && originHistory.hasRead(ended)) {
                domains.values().forEach(DomainWalk::liesBehind);
            }
        }
    }
}
