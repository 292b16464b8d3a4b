package dev.tailrace.source.core.commit;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.Position;
import dev.tailrace.format.event.Event;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.Commits;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.ReadableCheck;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import dev.tailrace.source.core.server.ServerLog;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds one connection's stream back until the server has committed what it has sent. */
public final class CommitGate {
    private static final Logger LOG = LoggerFactory.getLogger(CommitGate.class);
    private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A proof that fails because of a passing query is worth a few more tries, since it spares writers a lock. */
    private static final Duration BEFORE_LOCKING = Duration.ofMillis(100);

    private final ServerAccess access;
    private final LogView log;
    private @Nullable CommitCheck acknowledged;
    private @Nullable ReadableCheck readable;
    private boolean semiSynchronous;
    private boolean hasLocked;
    private long checkedAt = System.nanoTime();

    /** @param semiSynchronous as {@link #isSemiSynchronous} found it before the log was asked for */
    public CommitGate(ServerAccess access, ServerLog log, boolean semiSynchronous) {
        this.access = access;
        this.log = new FollowedLog(access, log);
        this.semiSynchronous = semiSynchronous;
    }

    public static boolean isSemiSynchronous(Server server) {
        return commitsOf(server).isSemiSynchronous();
    }

    /** Notes an event that the stream has just passed. */
    public void onEvent(Event event) {
        if (acknowledged != null) {
            acknowledged.onEvent(event);
        }
        if (readable != null) {
            readable.onEvent(event);
        }
    }

    /**
     * Whether the transaction that has just been read is sure to stand. A semi-synchronous source sends a transaction before any replica has it. If the source then fails, the promoted
     * replica never heard of it, and a sink that had it would hold rows that exist nowhere.
     */
    public boolean isAcknowledged(Transaction transaction) {
        if (System.nanoTime() - checkedAt > RECHECK_NANOS) {
            semiSynchronous = isSemiSynchronous(access.second());
            checkedAt = System.nanoTime();
        }
        return obstacleToAcknowledgement(transaction) == null;
    }

    /** For a transaction that was not. */
    public void awaitAcknowledged(Transaction transaction) {
        await(() -> obstacleToAcknowledgement(transaction), () -> false);
    }

    private @Nullable Obstacle obstacleToAcknowledgement(Transaction transaction) {
        Gtid gtid = transaction.gtid();
        // Without GTIDs a stream never moves to another server, and this one commits all that it has logged.
        if (!semiSynchronous || gtid == null) {
            acknowledged = null;
            return null;
        }
        if (acknowledged == null) {
            acknowledged = commitsOf(access.second()).commitCheck(log);
        }
        return acknowledged.obstacleTo(gtid);
    }

    /**
     * Returns true once a SELECT would see every transaction before the position.
     *
     * @param canLock asked if the server has no answer that proves it. If true, this returns false, and only a
     *     locking read is then sure to see them.
     */
    public boolean awaitReadable(Position position, BooleanSupplier canLock) {
        if (readable == null) {
            readable = commitsOf(access.second()).readableCheck(log);
        }
        ReadableCheck check = readable;
        return await(() -> check.obstacleTo(position), canLock);
    }

    private boolean await(Supplier<@Nullable Obstacle> question, BooleanSupplier canLock) {
        long sent = System.nanoTime();
        Obstacle obstacle = question.get();
        if (obstacle == null) {
            return true;
        }
        QueryPace pace = new QueryPace(sent);
        CommitWait wait = new CommitWait(access.second().address());
        boolean lockConsidered = false;
        while (obstacle != null) {
            pace.answered(sent, System.nanoTime(), false);
            if (!obstacle.passes() && !lockConsidered && (hasLocked || wait.hasLasted(BEFORE_LOCKING))) {
                lockConsidered = true;
                if (canLock.getAsBoolean()) {
                    noteLocking(obstacle);
                    return false;
                }
            }
            wait.heldBy(obstacle);

            LockSupport.parkNanos(pace.remaining(System.nanoTime()));
            sent = System.nanoTime();
            obstacle = question.get();
        }
        return true;
    }

    private void noteLocking(Obstacle obstacle) {
        if (!hasLocked) {
            LOG.info(
                    "event=snapshot_locking server={} reason=\"{}\"",
                    access.second().address(),
                    obstacle.reason());
        }
        hasLocked = true;
    }

    private static Commits commitsOf(Server server) {
        return server.flavour().commits(server.connection());
    }
}
