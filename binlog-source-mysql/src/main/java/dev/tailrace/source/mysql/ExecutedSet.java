package dev.tailrace.source.mysql;

import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.MySqlGtid;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.domain.position.MySqlGtidSet.Interval;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.Visibility;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MySQL adds a GTID to {@code gtid_executed} after the storage engine has committed it. So that set is the truth, and
 * what is reported is the difference between one reading and the next.
 */
final class ExecutedSet implements Visibility {
    /** A larger step, as from a change of {@code gtid_purged}, is reported as a whole new set. */
    private static final BigInteger LARGEST_STEP = BigInteger.valueOf(100_000);

    private final FeedContext feed;
    private final OwnEvents events = new MySqlEvents();
    private final Deque<Gtid> awaited = new ArrayDeque<>();
    private MySqlGtidSet reported;

    /** What may have been logged before the feed began to read, and so leaves it no event. */
    private MySqlGtidSet underWayAtStart;

    ExecutedSet(FeedContext feed) {
        this.feed = feed;
        underWayAtStart = UncommittedTransactions.owned(feed.connection());
        reported = executed();
        feed.listener().onAvailable(reported);
    }

    @Override
    public void onEvent(Event event) {
        if (events.kindOf(event) == OwnEvents.Kind.OPENING) {
            Gtid gtid = events.opening(event).gtid();
            if (gtid != null && !reported.contains(gtid)) {
                awaited.add(gtid);
            }
        }
    }

    @Override
    public boolean hasQuestion() {
        return !awaited.isEmpty() || !underWayAtStart.isEmpty();
    }

    @Override
    public @Nullable Obstacle ask() {
        if (!underWayAtStart.isEmpty()) {
            underWayAtStart = underWayAtStart.intersect(UncommittedTransactions.owned(feed.connection()));
        }
        MySqlGtidSet executed = executed();
        if (!executed.containsAll(reported)) {
            throw Visibility.historyChanged(feed.address());
        }
        MySqlGtidSet added = executed.subtract(reported);
        if (added.isEmpty()) {
            return Obstacle.COMMIT_UNDER_WAY;
        }
        if (added.count().compareTo(LARGEST_STEP) > 0) {
            feed.listener().onAvailable(executed);
        } else {
            feed.listener().onReadable(members(added));
        }
        reported = executed;
        awaited.removeIf(executed::contains);
        return null;
    }

    @Override
    public void audit() {
        ask();
    }

    private static List<Gtid> members(MySqlGtidSet set) {
        List<Gtid> members = new ArrayList<>();
        for (Interval interval : set.intervals()) {
            for (long number = interval.first(); number <= interval.last(); number++) {
                members.add(new MySqlGtid(interval.uuid(), interval.tag(), number));
            }
        }
        return members;
    }

    private MySqlGtidSet executed() {
        return MySqlReplication.executedSet(feed.connection());
    }
}
