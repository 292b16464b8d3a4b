package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Works out, from the log's events and one {@link CommitStatus} at a time, which transactions are committed.
 *
 * <p><b>By position.</b> A commit sets the snapshot position to its own end. But three other things set it too, while a
 * commit may still be held: a rotation; a commit that straddles one, which puts an offset of the old file beside the
 * new file's name; and a {@linkplain FileHead#isMarker marker}. So it is believed only in a file that has had a commit,
 * and only where a transaction ends.
 *
 * <p><b>By count.</b> Commits keep the order of the log, so {@code Binlog_commits} is the number of transactions read
 * here that are committed, plus a constant: those that came before. A status that is read after some were proved
 * bounds the constant from above, which is the safe side. One whose position is believed bounds it from below.
 */
final class CommitLedger {
    private static final long UNKNOWN = Long.MAX_VALUE;

    /** @param number its place among the transactions that are counted; for DDL, that of the last before it */
    private record Pending(FilePosition start, boolean ddl, long number, boolean followsMarker) {}

    private final Goal goal;
    private final boolean countable;
    private final FilePosition firstEnd;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private FilePosition committed = new FilePosition("", 0);
    private @Nullable FilePosition markerEnd;
    private String believedFile = "";
    private @Nullable CommitStatus status;
    private boolean believed;
    private long logged;
    private long done;
    private long countedBefore = UNKNOWN;
    private boolean exact;

    /**
     * @param countable as {@link CommitStatus#followsCommits} says
     * @param firstEnd every transaction after this will be noted
     */
    CommitLedger(Goal goal, boolean countable, FilePosition firstEnd) {
        this.goal = goal;
        this.countable = countable;
        this.firstEnd = firstEnd;
    }

    /** The goal holds for every transaction that starts before this. */
    FilePosition committed() {
        return committed;
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    /** Whether the transactions that were never noted are committed. */
    boolean hasStarted() {
        return committed.compareTo(firstEnd) >= 0;
    }

    /** Whether a status that is read before the next commit would make the count exact. */
    boolean wantsCalibration() {
        return countable && !exact && hasStarted() && pending.isEmpty();
    }

    /** Whether the last status leaves open if the oldest pending transaction is committed. */
    boolean isUndecided() {
        Pending oldest = pending.peek();
        if (oldest == null || status == null) {
            return !hasStarted();
        }
        return !hasStarted() || (isBefore(oldest.start(), status.snapshot()) && (oldest.ddl() || !exact));
    }

    /** Whether the last status will say more once the log has been read further. */
    boolean awaitsLog(FilePosition readUpTo) {
        return believed && status != null && isBefore(readUpTo, status.snapshot());
    }

    void onTransaction(FilePosition start, boolean ddl) {
        logged += ddl ? 0 : 1;
        pending.add(new Pending(start, ddl, logged, start.equals(markerEnd)));
        onProof(committed);
    }

    /** @param incident which may stand for a transaction that was counted and not logged */
    void onMarker(FilePosition end, boolean incident) {
        markerEnd = end;
        if (incident) {
            countedBefore = UNKNOWN;
            exact = false;
        }
    }

    /** Takes a status that was asked for after all earlier calls. */
    void onStatus(CommitStatus latest, FilePosition readUpTo) {
        status = latest;
        believed = latest.snapshot().file().equals(believedFile);
        if (countable && hasStarted()) {
            countedBefore = Math.min(countedBefore, latest.commits() - done);
        }
        settle(readUpTo);
        while (goal == Goal.READABLE
                && hasStarted()
                && hasPending()
                && pending.element().ddl()) {
            committed = inside(pending.remove());
        }
    }

    /** Holds the last status against the log as it has now been read. */
    void settle(FilePosition readUpTo) {
        CommitStatus last = status;
        if (last == null) {
            return;
        }
        if (believed && endsTransaction(last.snapshot(), readUpTo)) {
            believed = false;
            onProof(last.snapshot());
            exact = last.commits() - done >= countedBefore;
            countedBefore = Math.max(countedBefore, last.commits() - done);
        }
        if (countedBefore != UNKNOWN && hasPending()) {
            onProof(reachedByCount(last));
        }
    }

    /** The goal holds for every transaction that starts before the position. */
    void onProof(FilePosition position) {
        if (isBefore(committed, position)) {
            committed = position;
        }
        while (hasPending() && isBefore(pending.element().start(), committed)) {
            Pending proved = pending.remove();
            done = proved.number();
            if (!proved.ddl() || goal == Goal.ACKNOWLEDGED) {
                believedFile = proved.start().file();
            }
        }
    }

    private boolean endsTransaction(FilePosition snapshot, FilePosition readUpTo) {
        if (!isBefore(snapshot, readUpTo)) {
            return snapshot.equals(readUpTo) && !snapshot.equals(markerEnd);
        }
        for (Pending next : pending) {
            if (!isBefore(next.start(), snapshot)) {
                return next.start().equals(snapshot) && !next.followsMarker();
            }
        }
        return false;
    }

    private FilePosition reachedByCount(CommitStatus last) {
        FilePosition reached = committed;
        for (Pending next : pending) {
            if (next.number() > last.commits() - countedBefore || !isBefore(next.start(), last.snapshot())) {
                break;
            }
            reached = next.ddl() ? reached : inside(next);
        }
        return reached;
    }

    /** Its end may not have been read yet. */
    private static FilePosition inside(Pending transaction) {
        return new FilePosition(transaction.start().file(), transaction.start().offset() + 1);
    }

    private static boolean isBefore(FilePosition one, FilePosition other) {
        return one.compareTo(other) < 0;
    }
}
