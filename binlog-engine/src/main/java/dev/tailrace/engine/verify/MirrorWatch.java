package dev.tailrace.engine.verify;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.checkpoint.Progress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Follows a mirror's progress through its checkpoint. */
record MirrorWatch(MirroredSource mirrored) {
    private static final Duration INTERVAL = Duration.ofMillis(50);

    /** @param copies those that are due or under way */
    record Standing(Checkpoint checkpoint, Progress progress, Map<TableName, CopyState> copies) {
        Position position() {
            return progress.position();
        }
    }

    Standing now() {
        Checkpoint checkpoint = readCheckpoint();
        Progress progress = Progress.in(checkpoint);
        if (progress == null) {
            throw new TailraceException(
                    "The mirror holds no position yet. Run Tailrace, and let it copy the tables first.");
        }
        Map<TableName, CopyState> copies = new HashMap<>();
        for (CopyState copy : mirrored.source().copiesIn(checkpoint)) {
            if (copy.phase() != CopyState.Phase.FOLLOWING) {
                copies.put(copy.table(), copy);
            }
        }
        return new Standing(checkpoint, progress, copies);
    }

    private Checkpoint readCheckpoint() {
        for (long since = System.nanoTime(); ; pause()) {
            try {
                return mirrored.reader().checkpoint();
            } catch (TransientException e) {
                if (isOutOfPatience(since)) {
                    throw e;
                }
            }
        }
    }

    /** Waits until the mirror has reached the position, and has no copy of these tables due. False if it stands still. */
    boolean await(Position position, Predicate<TableName> tables) {
        return await(position, tables, any -> true);
    }

    /** The same, until its checkpoint also meets a condition. */
    boolean await(Position position, Predicate<TableName> tables, Predicate<Checkpoint> condition) {
        Object lastSeen = null;
        for (long since = System.nanoTime(); ; pause()) {
            Standing standing = now();
            boolean behind = !standing.position().hasReached(position);
            if (!behind
                    && condition.test(standing.checkpoint)
                    && standing.copies.keySet().stream().noneMatch(tables)) {
                return true;
            }
            Object seen = List.of(behind ? standing.progress : position, standing.copies);
            if (!seen.equals(lastSeen)) {
                lastSeen = seen;
                since = System.nanoTime();
            } else if (isOutOfPatience(since)) {
                return false;
            }
        }
    }

    private boolean isOutOfPatience(long since) {
        return Thread.currentThread().isInterrupted()
                || System.nanoTime() - since > mirrored.patience().toNanos();
    }

    private static void pause() {
        LockSupport.parkNanos(INTERVAL.toNanos());
    }
}
