package dev.tailrace.source.mysql;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MySqlGtidSet;
import dev.tailrace.format.flavour.OwnEvents;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import org.jspecify.annotations.Nullable;

/**
 * Proves commits where there are no GTIDs to look for. A transaction owns a GTID, or counts as anonymous, from before
 * it is logged until after it is committed.
 *
 * <p>So if there is none, all that was logged is committed. A busy server may never show that. But where commits keep
 * the order of the log, one that is not done holds up all that follow it. With fewer uncommitted transactions than
 * that would make, everything before the position is done.
 */
final class UncommittedTransactions {
    private static final String ANONYMOUS = "Ongoing_anonymous_transaction_count";
    private static final Obstacle NOT_COUNTED = new Obstacle(
            "Without GTIDs, MySQL before 5.7.6 cannot show that what it has logged is committed.",
            "when the table is converted to InnoDB and the sink is restarted",
            false);
    private static final Obstacle IN_FLIGHT = new Obstacle(
            "The server has no GTIDs, and counts a transaction that may be logged and is not yet committed.",
            "when that is committed, or when a later one is",
            true);
    private static final Obstacle UNORDERED = new Obstacle(
            "With binlog_order_commits=OFF and no GTIDs, the server cannot show which logged transactions are committed.",
            "at a moment when none is being committed, or when that is ON",
            false);

    private final Connection connection;
    private final LogView log;
    private final OwnEvents events = new MySqlEvents();
    private FilePosition position = new FilePosition("", 0);
    private FilePosition countedTo = position;

    /** The transactions between {@link #position} and {@link #countedTo}. */
    private long following;

    UncommittedTransactions(Connection connection, LogView log) {
        this.connection = connection;
        this.log = log;
    }

    /** The server lists these as {@code uuid:5#thread:6#thread}. */
    static MySqlGtidSet owned(Connection connection) {
        return MySqlGtidSet.parse(
                requireNonNull(connection.value("@@GLOBAL.gtid_owned")).replaceAll("#\\d+", ""));
    }

    /** Null once every transaction before a position that the log has reached is committed. */
    @Nullable
    Obstacle obstacleTo(FilePosition wanted) {
        if (!wanted.equals(position)) {
            position = wanted;
            countedTo = wanted;
            following = 0;
        }
        FilePosition end = log.end();
        String anonymous = connection.show("STATUS LIKE '" + ANONYMOUS + "'").get(ANONYMOUS);
        if (anonymous == null) {
            return NOT_COUNTED;
        }
        long uncommitted = Long.parseLong(anonymous) + owned(connection).count().longValueExact();
        if (uncommitted == 0) {
            return null;
        }
        if (!"1".equals(connection.value("@@GLOBAL.binlog_order_commits"))) {
            return UNORDERED;
        }
        countFollowing(end, uncommitted);
        return following >= uncommitted ? null : IN_FLIGHT;
    }

    private void countFollowing(FilePosition end, long enough) {
        if (following < enough && countedTo.compareTo(end) < 0) {
            log.read(countedTo, end, (event, after) -> {
                countedTo = after;
                following += events.kindOf(event) == OwnEvents.Kind.OPENING ? 1 : 0;
                return following < enough;
            });
        }
    }
}
