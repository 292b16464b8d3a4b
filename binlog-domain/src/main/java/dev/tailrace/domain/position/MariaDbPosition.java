package dev.tailrace.domain.position;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The last GTID seen in each MariaDB replication domain, such as the value of {@code gtid_binlog_pos}. The last need
 * not be the largest: without {@code gtid_strict_mode} a sequence may go back, and a replica resumes from the last.
 *
 * <p>A position does not list what came before, so {@link #contains} and {@link #containsAll} compare sequence numbers
 * within a domain. They are exact only while those numbers ascend. The same number from another server is another
 * transaction.
 */
public final class MariaDbPosition implements GtidPosition {
    private static final MariaDbPosition EMPTY = new MariaDbPosition(new MariaDbGtid[0]);

    /** In order of domain. */
    private final MariaDbGtid[] gtids;

    private MariaDbPosition(MariaDbGtid[] gtids) {
        this.gtids = gtids;
    }

    private MariaDbPosition(Map<Long, MariaDbGtid> inOrderOfDomain) {
        this(inOrderOfDomain.values().toArray(new MariaDbGtid[0]));
    }

    public static MariaDbPosition empty() {
        return EMPTY;
    }

    /**
     * Reads {@code 0-1-42,1-2-7}, in any order, with white space around any GTID.
     *
     * @throws IllegalArgumentException naming the bad part and the form expected, or the domain that comes twice
     */
    public static MariaDbPosition parse(String text) {
        Map<Long, MariaDbGtid> byDomain = new TreeMap<>();
        for (MariaDbGtid gtid : GtidText.mariaDbGtids(text)) {
            MariaDbGtid rival = byDomain.put(gtid.domain(), gtid);
            if (rival != null) {
                throw new IllegalArgumentException("Bad MariaDB position: " + rival + " and " + gtid
                        + " are in one domain, expected one GTID for each, as"
                        + " in gtid_binlog_pos (not gtid_binlog_state)");
            }
        }
        return new MariaDbPosition(byDomain);
    }

    /**
     * Narrows a position that is MariaDB's, or empty.
     *
     * @throws IllegalArgumentException if it holds MySQL GTIDs
     */
    public static MariaDbPosition from(GtidPosition position) {
        if (position instanceof MariaDbPosition mariaDb) {
            return mariaDb;
        }
        if (position.isEmpty()) {
            return EMPTY;
        }
        throw new IllegalArgumentException(GtidText.quote(position.toString())
                + " is a MySQL GTID set, but a MariaDB position (domain-server-sequence) is needed");
    }

    /** The last GTID of each domain, in order of domain. */
    public List<MariaDbGtid> gtids() {
        return List.of(gtids);
    }

    /** This position with the GTID as the last of its domain. It copies one reference for each domain. */
    public MariaDbPosition with(MariaDbGtid gtid) {
        int index = indexOf(gtid.domain());
        MariaDbGtid[] next = Arrays.copyOf(gtids, index >= 0 ? gtids.length : gtids.length + 1);
        if (index < 0) {
            index = ~index;
            System.arraycopy(gtids, index, next, index + 1, gtids.length - index);
        }
        next[index] = gtid;
        return new MariaDbPosition(next);
    }

    /**
     * The further GTID of each domain: the least position that contains both.
     *
     * @throws IllegalArgumentException if a domain has the same sequence number from two servers
     */
    public MariaDbPosition union(MariaDbPosition other) {
        return combine(other, true);
    }

    /**
     * The earlier GTID of each shared domain: the furthest position that both contain.
     *
     * @throws IllegalArgumentException if a domain has the same sequence number from two servers
     */
    public MariaDbPosition intersect(MariaDbPosition other) {
        return combine(other, false);
    }

    @Override
    public boolean contains(Gtid gtid) {
        if (!(gtid instanceof MariaDbGtid mariaDb)) {
            return false;
        }
        int index = indexOf(mariaDb.domain());
        return index >= 0 && reaches(gtids[index], mariaDb);
    }

    @Override
    public boolean containsAll(GtidPosition other) {
        if (!(other instanceof MariaDbPosition position)) {
            return other.isEmpty();
        }
        for (MariaDbGtid gtid : position.gtids) {
            if (!contains(gtid)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean isEmpty() {
        return gtids.length == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MariaDbPosition position && Arrays.equals(gtids, position.gtids);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(gtids);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        for (MariaDbGtid gtid : gtids) {
            text.add(gtid.toString());
        }
        return text.toString();
    }

    private MariaDbPosition combine(MariaDbPosition other, boolean union) {
        Map<Long, MariaDbGtid> byDomain = new TreeMap<>();
        for (MariaDbGtid gtid : gtids) {
            if (union || other.indexOf(gtid.domain()) >= 0) {
                byDomain.put(gtid.domain(), gtid);
            }
        }
        for (MariaDbGtid gtid : other.gtids) {
            if (union || byDomain.containsKey(gtid.domain())) {
                byDomain.merge(gtid.domain(), gtid, (own, rival) -> isFurther(own, rival) == union ? own : rival);
            }
        }
        return new MariaDbPosition(byDomain);
    }

    private static boolean isFurther(MariaDbGtid gtid, MariaDbGtid rival) {
        if (gtid.sequence() == rival.sequence() && gtid.serverId() != rival.serverId()) {
            throw new IllegalArgumentException("The positions have diverged: " + gtid + " and " + rival
                    + " are different transactions with one sequence number, so neither comes first");
        }
        return reaches(gtid, rival);
    }

    private static boolean reaches(MariaDbGtid last, MariaDbGtid gtid) {
        int order = Long.compareUnsigned(last.sequence(), gtid.sequence());
        return order > 0 || (order == 0 && last.serverId() == gtid.serverId());
    }

    /** The index of the domain's GTID, or the complement of where it would go. */
    private int indexOf(long domain) {
        int low = 0;
        int high = gtids.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (gtids[middle].domain() < domain) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < gtids.length && gtids[low].domain() == domain ? low : ~low;
    }
}
