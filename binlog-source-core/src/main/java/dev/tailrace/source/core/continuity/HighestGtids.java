package dev.tailrace.source.core.continuity;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.source.core.flavour.GtidState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The highest GTID of each origin. A MariaDB position has only the last of each domain, whose number says nothing of
 * what another server wrote there. One origin's numbers ascend on both kinds of server.
 */
public final class HighestGtids {
    private final Map<Key, Mark> highest = new LinkedHashMap<>();

    /** The mark that was put last. A stream's next GTID is nearly always of its origin, and so needs no look-up. */
    private @Nullable Mark recent;

    private static final class Mark {
        Gtid gtid;

        Mark(Gtid gtid) {
            this.gtid = gtid;
        }
    }

    private record Key(Gtid gtid) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Origins.same(gtid, key.gtid);
        }

        @Override
        public int hashCode() {
            return Origins.hash(gtid);
        }
    }

    public static HighestGtids of(List<? extends Gtid> gtids) {
        HighestGtids marks = new HighestGtids();
        marks.raiseAll(gtids);
        return marks;
    }

    public static HighestGtids of(GtidPosition position) {
        if (position instanceof MariaDbPosition mariaDb) {
            return of(mariaDb.gtids());
        }
        HighestGtids marks = new HighestGtids();
        for (MySqlGtidSet.Interval interval : MySqlGtidSet.from(position).intervals()) {
            marks.raise(new MySqlGtid(interval.uuid(), interval.tag(), interval.last()));
        }
        return marks;
    }

    /** All that a server has been through, logged or not. */
    public static HighestGtids of(GtidState state) {
        HighestGtids marks = of(state.logged());
        marks.raiseAll(state.applied());
        return marks;
    }

    /** Reads what {@link #toString} gives. */
    static HighestGtids parse(String text) {
        return of(GtidState.parseList(text));
    }

    public List<Gtid> gtids() {
        List<Gtid> gtids = new ArrayList<>();
        for (Mark mark : highest.values()) {
            gtids.add(mark.gtid);
        }
        return gtids;
    }

    /** Whether the GTID's origin has got at least that far. */
    public boolean covers(Gtid gtid) {
        return !Origins.exceeds(Origins.number(gtid), numberOf(gtid));
    }

    public boolean knowsOriginOf(Gtid gtid) {
        return highest.containsKey(new Key(gtid));
    }

    /** Whether it is a MariaDB GTID whose domain has got to a higher number, under any origin. */
    public boolean goesOnAfter(Gtid gtid) {
        return gtid instanceof MariaDbGtid old
                && gtids().stream()
                        .anyMatch(mark -> mark instanceof MariaDbGtid later
                                && later.domain() == old.domain()
                                && Origins.exceeds(later.sequence(), old.sequence()));
    }

    /** Those of these GTIDs that the other's do not cover. */
    public List<Gtid> beyond(HighestGtids other) {
        List<Gtid> beyond = gtids();
        beyond.removeIf(other::covers);
        return beyond;
    }

    /** The highest GTID of the same origin, if any. */
    @Nullable
    public Gtid markOf(Gtid gtid) {
        Mark mark = isRecent(gtid) ? recent : highest.get(new Key(gtid));
        return mark == null ? null : mark.gtid;
    }

    /** The highest number of the same origin, or 0. */
    public long numberOf(Gtid gtid) {
        Gtid mark = markOf(gtid);
        return mark == null ? 0 : Origins.number(mark);
    }

    public void raise(Gtid gtid) {
        if (!covers(gtid)) {
            put(gtid);
        }
    }

    public void raiseAll(List<? extends Gtid> gtids) {
        for (Gtid gtid : gtids) {
            raise(gtid);
        }
    }

    public void put(Gtid gtid) {
        if (recent != null && isRecent(gtid)) {
            recent.gtid = gtid;
        } else {
            recent = new Mark(gtid);
            highest.put(new Key(gtid), recent);
        }
    }

    private boolean isRecent(Gtid gtid) {
        return recent != null && Origins.same(recent.gtid, gtid);
    }

    /** Says whether the origin had a mark. */
    boolean removeOriginOf(Gtid gtid) {
        recent = null;
        return !highest.isEmpty() && highest.remove(new Key(gtid)) != null;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        for (Gtid gtid : gtids()) {
            text.add(gtid.toString());
        }
        return text.toString();
    }
}
