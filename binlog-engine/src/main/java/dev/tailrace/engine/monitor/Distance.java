package dev.tailrace.engine.monitor;

import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.position.Position;
import java.util.HashMap;
import java.util.Map;

/** How far a position is behind the end of a server's log. */
final class Distance {
    private Distance() {}

    /** For a position that is behind. NaN without GTIDs, since offsets do not count transactions. */
    static double inTransactions(Position from, Position end) {
        GtidPosition has = from.gtids();
        if (has == null) {
            return Double.NaN;
        }
        if (end.gtids() instanceof MySqlGtidSet all && (has instanceof MySqlGtidSet || has.isEmpty())) {
            return all.subtract(MySqlGtidSet.from(has)).count().doubleValue();
        }
        if (end.gtids() instanceof MariaDbPosition all && (has instanceof MariaDbPosition || has.isEmpty())) {
            return bySequence(MariaDbPosition.from(has), all);
        }
        return Double.NaN;
    }

    /** Sequence numbers count a domain's transactions, unless someone has set them by hand. */
    private static double bySequence(MariaDbPosition has, MariaDbPosition all) {
        Map<Long, Long> reached = new HashMap<>();
        for (MariaDbGtid gtid : has.gtids()) {
            reached.put(gtid.domain(), gtid.sequence());
        }
        double behind = 0;
        for (MariaDbGtid last : all.gtids()) {
            if (!has.contains(last)) {
                behind += Math.max(1, last.sequence() - reached.getOrDefault(last.domain(), 0L));
            }
        }
        return behind;
    }
}
