package dev.tailrace.source.core.flavour;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a server has got with the transactions of each origin, which is the server that first ran them.
 *
 * @param executed as {@link Replication#executed} gives it
 * @param logged the last GTID of each origin in its log, purged files included
 * @param applied the last GTID of each domain that MariaDB has applied as a replica, or was told that a backup holds
 */
public record GtidState(@Nullable GtidPosition executed, List<Gtid> logged, List<Gtid> applied) {
    /** Reads single GTIDs that are separated by commas, as in {@code gtid_binlog_state}. */
    public static List<Gtid> parseList(String text) {
        List<Gtid> gtids = new ArrayList<>();
        for (String gtid : text.split(",", -1)) {
            if (!gtid.isEmpty()) {
                gtids.add(Gtid.parse(gtid));
            }
        }
        return gtids;
    }

    /** Whether the log has, or once had, a transaction of the GTID's domain. */
    public boolean logsDomainOf(MariaDbGtid gtid) {
        for (Gtid last : logged) {
            if (last instanceof MariaDbGtid mariaDb && mariaDb.domain() == gtid.domain()) {
                return true;
            }
        }
        return false;
    }
}
