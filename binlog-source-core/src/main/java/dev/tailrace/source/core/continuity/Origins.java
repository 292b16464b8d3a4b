package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MySqlGtid;

/** Treats both kinds of GTID alike: as an origin, which is a UUID and tag or a domain and server id, and a number. */
public final class Origins {
    private Origins() {}

    public static boolean same(Gtid one, Gtid other) {
        if (one instanceof MariaDbGtid left) {
            return other instanceof MariaDbGtid right
                    && left.serverId() == right.serverId()
                    && left.domain() == right.domain();
        }
        MySqlGtid left = (MySqlGtid) one;
        return other instanceof MySqlGtid right
                && left.uuid().equals(right.uuid())
                && left.tag().equals(right.tag());
    }

    static int hash(Gtid gtid) {
        return gtid instanceof MariaDbGtid mariaDb
                ? Long.hashCode(31 * mariaDb.domain() + mariaDb.serverId())
                : ((MySqlGtid) gtid).uuid().hashCode();
    }

    /** Unsigned. */
    public static long number(Gtid gtid) {
        return gtid instanceof MariaDbGtid mariaDb ? mariaDb.sequence() : ((MySqlGtid) gtid).number();
    }

    /** Another transaction of the same origin. */
    public static Gtid numbered(Gtid gtid, long number) {
        if (gtid instanceof MariaDbGtid mariaDb) {
            return new MariaDbGtid(mariaDb.domain(), mariaDb.serverId(), number);
        }
        MySqlGtid mySql = (MySqlGtid) gtid;
        return new MySqlGtid(mySql.uuid(), mySql.tag(), number);
    }

    public static boolean exceeds(long number, long other) {
        return Long.compareUnsigned(number, other) > 0;
    }
}
