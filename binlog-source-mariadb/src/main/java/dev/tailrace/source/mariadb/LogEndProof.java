package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import org.jspecify.annotations.Nullable;

/**
 * Proves how much of the log is committed, for someone who has not been following it.
 *
 * <p>Groups of transactions pass from the log's lock to the semi-synchronous wait to the commit, one at a time and in
 * order, and take each lock before they give up the last. Asking for the end of the log takes the first lock, and
 * asking for the status the third. After both, only the last group before that end can be uncommitted. It is done if:
 *
 * <ul>
 *   <li>another group has been counted since, as on any busy server;
 *   <li>the snapshot position has passed it, and the {@link FileHead} shows that nothing but a commit put it there;
 *   <li>it is in an earlier file than the last, which has its own checkpoint;
 *   <li>a replica has recorded it as applied;
 *   <li>or {@link RunningThreads no thread is left} that could be committing it.
 * </ul>
 */
final class LogEndProof {
    private static final Obstacle HIDDEN = new Obstacle(
            "A binlog rotation hides whether the server's last transaction is committed, and other threads are running.",
            "with the server's next commit, or with FLUSH BINARY LOGS",
            false);
    private static final Obstacle UNORDERED = new Obstacle(
            "With binlog_optimize_thread_scheduling=OFF, the server cannot show which logged transactions are committed.",
            "at a moment when no other thread is running",
            false);

    private record Reading(FilePosition end, CommitStatus status) {}

    private final Connection connection;
    private final LogView log;
    private final Goal goal;
    private final boolean statusApplies;
    private FileHead head = new FileHead("");
    private @Nullable Reading previous;
    private FilePosition proved = new FilePosition("", 0);

    LogEndProof(Connection connection, LogView log, Goal goal) {
        this.connection = connection;
        this.log = log;
        this.goal = goal;
        statusApplies = goal == Goal.ACKNOWLEDGED || CommitStatus.followsCommits(connection);
    }

    /** The goal holds for every transaction that starts before this. */
    FilePosition proved() {
        return proved;
    }

    /** Asks once more, and returns what keeps the rest of the log from being proved, if there is a rest. */
    Obstacle advance() {
        Reading earlier = previous;
        Reading now = new Reading(log.end(), CommitStatus.read(connection));
        previous = now;
        if (!statusApplies) {
            return proveByThreads(now, UNORDERED);
        }
        if (earlier != null && now.status().groups() > earlier.status().groups()) {
            prove(earlier.end());
        } else if (earlier != null) {
            return proveWhileIdle(now, earlier.status().snapshot());
        }
        return Obstacle.COMMIT_UNDER_WAY;
    }

    private Obstacle proveWhileIdle(Reading now, FilePosition earlierSnapshot) {
        FilePosition end = now.end();
        FilePosition snapshot = now.status().snapshot();
        if (!head.file().equals(end.file())) {
            head = new FileHead(end.file());
        }
        head.readOn(log, end);
        prove(head.committed());
        // A value that is neither may be another session's, from an older file.
        if (head.vouchesFor(snapshot) && (snapshot.equals(end) || snapshot.equals(earlierSnapshot))) {
            prove(snapshot);
        }
        if (proved.compareTo(end) >= 0 || needsNoProof(head.lastOfFile())) {
            prove(end);
            return Obstacle.COMMIT_UNDER_WAY;
        }
        return proveByThreads(now, head.expectsNews(snapshot) ? Obstacle.COMMIT_UNDER_WAY : HIDDEN);
    }

    private boolean needsNoProof(@Nullable GtidEvent last) {
        return last != null
                && ((last.isDdl() && goal == Goal.READABLE)
                        || CommitStatus.applied(connection).gtids().contains(last.gtid()));
    }

    private Obstacle proveByThreads(Reading now, Obstacle otherwise) {
        if (now.status().semiSyncWait()) {
            return Obstacle.COMMIT_UNDER_WAY;
        }
        if (RunningThreads.noneCanBeCommitting(connection, now.status().role().replicas())) {
            prove(now.end());
        }
        return otherwise;
    }

    private void prove(FilePosition position) {
        if (position.compareTo(proved) > 0) {
            proved = position;
        }
    }
}
