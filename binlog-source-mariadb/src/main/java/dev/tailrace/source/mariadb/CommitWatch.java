package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.format.event.Event;
import dev.tailrace.format.event.EventType;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.flavour.LogView;
import dev.tailrace.source.core.flavour.Obstacle;
import org.jspecify.annotations.Nullable;

/**
 * Follows MariaDB's commits beside a reader of its log. One query and the {@link CommitLedger} settle nearly all of
 * them; the {@link LogEndProof} is for the start, and for what the ledger leaves open.
 */
final class CommitWatch implements CommitCheck {
    private final Connection connection;
    private final LogView log;
    private final Goal goal;
    private final CommitLedger ledger;
    private final LogEndProof proof;
    private boolean sawTransaction;

    /** @param firstEnd the end of the log, after which this will be told of every event */
    CommitWatch(Connection connection, LogView log, Goal goal, FilePosition firstEnd) {
        this.connection = connection;
        this.log = log;
        this.goal = goal;
        ledger = new CommitLedger(goal, CommitStatus.followsCommits(connection), firstEnd);
        proof = new LogEndProof(connection, log, goal);
    }

    CommitLedger ledger() {
        return ledger;
    }

    @Override
    public void onEvent(Event event) {
        if (event.type() == MariaDbEvents.GTID) {
            onTransaction(GtidEvent.parse(event, log.readUpTo()));
        } else if (FileHead.isMarker(event)) {
            ledger.onMarker(log.readUpTo(), event.type() == EventType.INCIDENT);
        }
    }

    void onTransaction(GtidEvent transaction) {
        sawTransaction = true;
        ledger.onTransaction(transaction.start(), transaction.isDdl());
    }

    /** Tells the ledger of a status that has just been read, and returns why anything is still pending. */
    Obstacle examine(CommitStatus status) {
        FilePosition readUpTo = log.readUpTo();
        ledger.onStatus(status, readUpTo);
        // A feed reads on while it waits, and a stream does not.
        if (!ledger.isUndecided() || (goal == Goal.READABLE && ledger.awaitsLog(readUpTo))) {
            return Obstacle.COMMIT_UNDER_WAY;
        }
        Obstacle obstacle = proof.advance();
        ledger.onProof(proof.proved());
        return obstacle;
    }

    @Override
    public @Nullable Obstacle obstacleTo(Gtid justRead) {
        ledger.settle(log.readUpTo());
        if (coversAllRead()) {
            return null;
        }
        Obstacle obstacle = examine(CommitStatus.read(connection));
        if (!coversAllRead()) {
            return obstacle;
        }
        if (ledger.wantsCalibration()) {
            ledger.onStatus(CommitStatus.read(connection), log.readUpTo());
        }
        return null;
    }

    /** A watch begins at the end of a transaction, and so has not seen that one start. */
    private boolean coversAllRead() {
        return sawTransaction ? !ledger.hasPending() : ledger.committed().compareTo(log.readUpTo()) >= 0;
    }
}
