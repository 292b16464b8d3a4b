package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.continuity.OriginHistory;
import dev.tailrace.source.core.continuity.Origins;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Goes through one replication domain of a MariaDB log, in the log's order, to find where the sink's reading ends and
 * whether anything is missing on either side of that.
 *
 * <p>A server gives its own transaction the number after the highest that it knows. So a log that has everything never
 * jumps by more than one, though it steps back after an errant transaction.
 */
final class DomainWalk {
    private final OriginHistory originHistory;
    private final Predicate<Gtid> isOwn;
    private final boolean mayHaveGaps;
    private final long highestRead;

    /** The number up to which nothing is missing. */
    private long reach;

    private long highestLogged;

    /** Whether the log is known to connect to what the sink has read. */
    private boolean connected;

    private @Nullable MariaDbGtid previous;
    private @Nullable MariaDbGtid resumeAfter;
    private final HighestGtids wantedSinceResume = new HighestGtids();
    private final HighestGtids passedOver = new HighestGtids();
    private final HighestGtids unreadSinceResume = new HighestGtids();
    private final HighestGtids unread = new HighestGtids();
    private final List<MariaDbGtid> missing = new ArrayList<>();

    /**
     * @param isOwn whether the server whose log it is wrote a transaction itself
     * @param mayHaveGaps whether a jump in the numbers, once the log connects to the sink's reading, is no loss
     */
    DomainWalk(long domain, OriginHistory originHistory, Predicate<Gtid> isOwn, boolean mayHaveGaps) {
        this.originHistory = originHistory;
        this.isOwn = isOwn;
        this.mayHaveGaps = mayHaveGaps;
        long highest = 0;
        for (Gtid gtid : originHistory.read().gtids()) {
            if (gtid instanceof MariaDbGtid read && read.domain() == domain) {
                highest = higher(highest, read.sequence());
            }
        }
        highestRead = highest;
        reach = highest;
    }

    /** Takes an origin's last GTID before the first file. The sink must account for it. */
    void earlier(MariaDbGtid gtid) {
        connected |= originHistory.hasRead(gtid) || !isOwn.test(gtid);
        if (!isOwn.test(gtid)) {
            reach = higher(reach, gtid.sequence());
        }
        resumeAfter(gtid);
        logged(gtid);
    }

    /** @param wanted whether it holds anything for the sink */
    void next(MariaDbGtid gtid, boolean wanted) {
        if (originHistory.hasRead(gtid)) {
            connected = true;
            reach = highestRead;
            // Gaps among what the sink has are no loss.
            missing.clear();
            resumeAfter(gtid);
        } else {
            if (isOwn.test(gtid)) {
                own(gtid);
            } else {
                replicated(gtid);
            }
            unreadSinceResume.raise(gtid);
            if (wanted && !originHistory.accountsFor(gtid)) {
                wantedSinceResume.raise(gtid);
            }
            if (!connected && !Origins.exceeds(gtid.sequence(), highestRead)) {
                resumeAfter(gtid);
            }
        }
        logged(gtid);
    }

    private void own(MariaDbGtid gtid) {
        boolean follows = previous != null && isOwn.test(previous);
        if (!follows) {
            requireUpTo(gtid, higher(reach, highestLogged));
        }
        // What a replica wrote before it was seeded has numbers of its own, which only seem to follow the sink's.
        connected |= previous == null && highestRead != 0 && gtid.sequence() == highestRead + 1;
        if (connected || highestRead == 0) {
            reach = higher(reach, gtid.sequence());
        }
    }

    private void replicated(MariaDbGtid gtid) {
        requireUpTo(gtid, reach);
        if (!connected && previous != null && highestRead != 0) {
            resumeAfter(previous);
        }
        connected = true;
        reach = higher(reach, gtid.sequence());
    }

    private void requireUpTo(MariaDbGtid gtid, long known) {
        if (Origins.exceeds(gtid.sequence() - 1, known)) {
            notLogged(new MariaDbGtid(gtid.domain(), gtid.serverId(), gtid.sequence() - 1));
        }
    }

    /** Takes a GTID that the server counts as applied, and that is not in its log. */
    void notLogged(MariaDbGtid gtid) {
        if (!(mayHaveGaps && connected) && !originHistory.accountsFor(gtid)) {
            missing.add(gtid);
        }
    }

    /** No transaction has the numbers between the previous one and this, which comes next. */
    void lacksNothingBefore(MariaDbGtid gtid) {
        if (previous != null && !Origins.exceeds(highestRead, previous.sequence())) {
            reach = higher(reach, gtid.sequence() - 1);
        }
    }

    /** The sink's reading ends later in the log than all that this domain has had so far. */
    void liesBehind() {
        if (previous != null) {
            resumeAfter(previous);
        }
    }

    private void resumeAfter(MariaDbGtid gtid) {
        resumeAfter = gtid;
        passedOver.raiseAll(wantedSinceResume.gtids());
        unread.raiseAll(unreadSinceResume.gtids());
    }

    private void logged(MariaDbGtid gtid) {
        previous = gtid;
        highestLogged = higher(highestLogged, gtid.sequence());
    }

    /** The last transaction that the server is to leave out; null if it is to send the whole domain. */
    @Nullable
    MariaDbGtid resumeAfter() {
        return resumeAfter;
    }

    /** The last of each origin that the sink wants and would never get. */
    List<Gtid> passedOver() {
        return passedOver.gtids();
    }

    /** The last of each origin that the sink would never get, wanted or not. */
    List<Gtid> unread() {
        return unread.gtids();
    }

    /** The last number of each gap after the sink's position. */
    List<MariaDbGtid> missing() {
        return missing;
    }

    private static long higher(long one, long other) {
        return Origins.exceeds(one, other) ? one : other;
    }
}
