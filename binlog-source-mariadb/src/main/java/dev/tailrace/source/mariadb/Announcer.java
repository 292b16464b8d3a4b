package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.source.mariadb.CommitStatus.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells a feed's listener of readable GTIDs, but withholds those that a replica has given to writes of its own.
 *
 * <p>ProxySQL knows a GTID by its domain and number alone. A write on a replica, be it only ANALYZE TABLE, takes a
 * number that the primary gives to another transaction. So that number is announced when the primary's transaction
 * arrives, or when the server stops being a replica.
 *
 * <p>A server counts as a replica if it has {@code read_only} on, or if it follows a primary and has no replica
 * connected. The feed's account cannot tell a writable replica that is stopped, or has replicas of its own, from a
 * promoted one or from the writer of a two-way ring.
 */
final class Announcer {
    /** More numbers than this are filled in by reporting a whole new position. */
    private static final long LARGEST_STEP = 100_000;

    private final long serverId;
    private final GtidListener listener;
    private final Supplier<MariaDbPosition> applied;
    private final Consumer<String> withholding;

    /** The last GTID that is withheld in each domain. All after the announced one are, too. */
    private final Map<Long, MariaDbGtid> withheld = new HashMap<>();

    private final List<Gtid> news = new ArrayList<>();
    private MariaDbPosition announced = MariaDbPosition.empty();
    private boolean wholePositionDue = true;

    /** @param applied asks the server for {@code gtid_slave_pos} */
    Announcer(long serverId, GtidListener listener, Supplier<MariaDbPosition> applied, Consumer<String> withholding) {
        this.serverId = serverId;
        this.listener = listener;
        this.applied = applied;
        this.withholding = withholding;
    }

    /** Notes what was readable at the start, for the first {@link #announce}. */
    void begin(MariaDbPosition logged, MariaDbPosition appliedThen, Role role) {
        for (MariaDbGtid gtid : logged.gtids()) {
            add(gtid, role);
        }
        for (MariaDbGtid gtid : appliedThen.gtids()) {
            fillUpTo(gtid.domain(), gtid.sequence());
        }
    }

    /** @param role as it was after these had been logged */
    void announce(List<MariaDbGtid> readable, Role role) {
        for (MariaDbGtid gtid : readable) {
            add(gtid, role);
        }
        if (wholePositionDue) {
            listener.onAvailable(announced);
        } else if (!news.isEmpty()) {
            listener.onReadable(List.copyOf(news));
        }
        wholePositionDue = false;
        news.clear();
    }

    boolean isWithholding() {
        return !withheld.isEmpty();
    }

    /** Announces what is withheld if the server has been promoted, or if its primary has replicated that from it. */
    void reconsider(Role role) {
        for (MariaDbGtid own : List.copyOf(withheld.values())) {
            if (!replicates(own.domain(), role) || applied.get().gtids().contains(own)) {
                fillUpTo(own.domain(), own.sequence());
            }
        }
        announce(List.of(), role);
    }

    private void add(MariaDbGtid gtid, Role role) {
        if (gtid.serverId() == serverId && replicates(gtid.domain(), role)) {
            if (withheld.put(gtid.domain(), gtid) == null) {
                withholding.accept(
                        "This replica has logged a write of its own as " + gtid + ", a number that its primary"
                                + " gives to another transaction. The number is announced once that has been applied, or once"
                                + " this server is promoted. Write on a replica with sql_log_bin=0.");
            }
            return;
        }
        fillUpTo(gtid.domain(), gtid.sequence() - 1);
        news.add(gtid);
        raiseTo(gtid);
    }

    private boolean replicates(long domain, Role role) {
        // A writable server that both follows and is followed is taken for the writer of a ring.
        if (!role.readOnly() && !(role.following() && role.replicas() == 0)) {
            return false;
        }
        MariaDbPosition position = applied.get();
        // Until a replica has applied something, any domain may be its primary's.
        return position.isEmpty() ? role.hadPrimary() || role.following() : lastIn(position, domain) != 0;
    }

    /** Leaves no hole where numbers were withheld. */
    private void fillUpTo(long domain, long limit) {
        MariaDbGtid own = withheld.isEmpty() ? null : withheld.get(domain);
        if (own == null) {
            return;
        }
        long first = lastIn(announced, domain) + 1;
        long last = Math.min(limit, own.sequence());
        wholePositionDue |= last - first >= LARGEST_STEP;
        for (long number = first; number <= last && !wholePositionDue; number++) {
            news.add(new MariaDbGtid(domain, serverId, number));
        }
        if (first <= last) {
            raiseTo(new MariaDbGtid(domain, serverId, last));
        }
    }

    private void raiseTo(MariaDbGtid gtid) {
        if (Long.compareUnsigned(gtid.sequence(), lastIn(announced, gtid.domain())) > 0) {
            announced = announced.with(gtid);
        }
        if (!withheld.isEmpty()) {
            withheld.values().removeIf(own -> own.sequence() <= lastIn(announced, own.domain()));
        }
    }

    private static long lastIn(MariaDbPosition position, long domain) {
        for (MariaDbGtid gtid : position.gtids()) {
            if (gtid.domain() == domain) {
                return gtid.sequence();
            }
        }
        return 0;
    }
}
