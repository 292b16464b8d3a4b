package dev.tailrace.source.mysql;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.continuity.ContinuityProof;
import dev.tailrace.source.core.continuity.FingerprintCheck;
import dev.tailrace.source.core.continuity.HighestGtids;
import dev.tailrace.source.core.continuity.Origins;
import dev.tailrace.source.core.continuity.ResumeAttempt;
import dev.tailrace.source.core.server.Server;
import java.util.List;

/** A MySQL position lists every transaction, and the server sends all others, errant ones included. */
final class MySqlContinuity extends ContinuityProof {
    MySqlContinuity(ResumeAttempt attempt) {
        super(attempt);
    }

    @Override
    public GtidPosition loggedPartOf(GtidPosition gtids) {
        return gtids;
    }

    @Override
    public Result prove(GtidPosition gtids, FilePosition offset, Log log, String oldestFile) {
        MySqlGtidSet position = MySqlGtidSet.from(gtids);
        MySqlGtidSet purged = MySqlGtidSet.from(server.replication().purged(oldestFile));
        // In its own unbroken log, a server has all that we read there, even what it is still committing.
        return log != Log.OTHER && position.containsAll(purged)
                ? new Result(position, position)
                : compare(position, MySqlGtidSet.from(requireNonNull(state.executed())), purged);
    }

    private Result compare(MySqlGtidSet position, MySqlGtidSet executed, MySqlGtidSet purged) {
        MySqlGtidSet lacking = position.subtract(executed);
        MySqlGtidSet shared = position.intersect(executed);
        requireNothingLacking(
                HighestGtids.of(lacking).gtids(), hasUpTo(lacking), needed -> lacking.toString(), executed);
        MySqlGtidSet unread = purged.subtract(position);
        List<Gtid> lastUnread = HighestGtids.of(unread).gtids();
        requireNothingPurged(
                lastUnread.stream().filter(gtid -> !originHistory.excuses(gtid)).toList(), unread.toString());
        lastUnread.forEach(originHistory::passOver);
        MySqlGtidSet gtids = shared.union(unread);
        originHistory.standAt(gtids);
        compareFingerprint(executed, purged);
        return new Result(gtids, gtids);
    }

    /** How far the server has got, without a gap, in each origin that it lacks something of. */
    private static HighestGtids hasUpTo(MySqlGtidSet lacking) {
        HighestGtids seen = new HighestGtids();
        HighestGtids has = new HighestGtids();
        for (MySqlGtidSet.Interval interval : lacking.intervals()) {
            Gtid first = new MySqlGtid(interval.uuid(), interval.tag(), interval.first());
            if (!seen.knowsOriginOf(first) && interval.first() > 1) {
                has.put(Origins.numbered(first, interval.first() - 1));
            }
            seen.raise(first);
        }
        return has;
    }

    private void compareFingerprint(MySqlGtidSet executed, MySqlGtidSet purged) {
        FingerprintCheck check = FingerprintCheck.of(originHistory, server);
        if (check != null && !purged.contains(check.gtid())) {
            FilePosition end = server.endOfLog();
            try (Server beside = access.openAnotherConnection()) {
                MySqlGtidSet allOthers = executed.subtract(MySqlGtidSet.empty().with((MySqlGtid) check.gtid()));
                beside.logAfter(allOthers, false).scan(end, check, check::isDone);
            }
        }
    }
}
