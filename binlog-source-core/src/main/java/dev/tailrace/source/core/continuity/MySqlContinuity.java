package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.List;

/** A MySQL position lists every transaction, and the server sends all others, errant ones included. */
public final class MySqlContinuity extends ContinuityProof {
    public MySqlContinuity(ServerAccess access, Server server, OriginHistory originHistory, Consent consent) {
        super(access, server, originHistory, consent);
    }

    public Result prove(MySqlGtidSet position, MySqlGtidSet executed, MySqlGtidSet purged) {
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
