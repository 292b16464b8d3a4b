package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.source.core.event.Event;
import dev.tailrace.source.core.event.EventType;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.OwnEvents;
import dev.tailrace.source.core.flavour.Visibility;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's GTID variables run ahead of its commits. Its snapshot position does not, when a commit has set it; but
 * three other things set it too, while a commit may still be held:
 *
 * <ul>
 *   <li>a rotation, which moves it to the new file;
 *   <li>a commit that straddles a rotation, which then puts an offset of the old file beside the new file's name;
 *   <li>a checkpoint or an incident, which moves it to just after that event.
 * </ul>
 *
 * So a value is believed only in a file where a {@link CommitBarrier} has been passed, if it has changed since, and
 * once the log shows that no such event ends there. Otherwise a barrier decides.
 */
final class SnapshotPosition implements Visibility {
    private static final long NEAR_BYTES = 1 << 20;

    private record Logged(Gtid gtid, FilePosition start) {}

    /** All before this is readable; if not yet {@code certain}, then unless the log casts doubt on it. */
    private record Claim(FilePosition position, boolean certain) {}

    private final FeedContext feed;
    private final OwnEvents events = new MariaDbEvents();
    private final LogAudit audit;
    private final XaCommits xaCommits = new XaCommits();
    private final Deque<Logged> awaited = new ArrayDeque<>();
    private final NavigableSet<FilePosition> doubted = new TreeSet<>();

    /** What was logged at the start, until that is reported. */
    private @Nullable GtidPosition initial;

    /** All before this is readable, but for {@link XaCommits}. */
    private FilePosition committed = new FilePosition("", 0);

    private String believedFile = "";
    private boolean needsBarrier = true;
    private @Nullable CommitBarrier barrier;
    private @Nullable Claim claim;

    SnapshotPosition(FeedContext feed) {
        this.feed = feed;
        audit = new LogAudit(feed);
        initial = audit.logged();
    }

    @Override
    public void onEvent(Event event) {
        int type = event.type();
        if (type == MariaDbEvents.GTID) {
            Gtid gtid = requireNonNull(events.opening(event).gtid());
            FilePosition end = feed.readUpTo().get();
            FilePosition start = new FilePosition(end.file(), end.offset() - event.lengthInLog());
            awaited.add(new Logged(gtid, start));
            xaCommits.onGtid(event, start);
            audit.onLogged(gtid);
        } else if (type == MariaDbEvents.BINLOG_CHECKPOINT || type == EventType.INCIDENT) {
            doubted.add(feed.readUpTo().get());
        }
        examineClaim();
    }

    @Override
    public boolean hasQuestion() {
        return claim == null && (initial != null || !awaited.isEmpty());
    }

    @Override
    public boolean ask() {
        if (awaitsBefore(committed)) {
            boolean progress = xaCommits.limit(committed).equals(committed) || xaCommits.refresh(feed.connection());
            report();
            return progress;
        }
        if (needsBarrier) {
            needsBarrier = false;
            barrier = new CommitBarrier(feed.endOfLog().get());
            return true;
        }
        boolean progress = barrier == null ? askSnapshot() : askBarrier(barrier);
        examineClaim();
        return progress;
    }

    private boolean askSnapshot() {
        FilePosition snapshot = CommitStatus.readSnapshot(feed.connection());
        if (!awaitsBefore(snapshot)) {
            return false;
        }
        if (snapshot.file().equals(believedFile) && !doubted.contains(snapshot) && isNear(snapshot)) {
            claim = new Claim(snapshot, false);
        } else {
            needsBarrier = true;
        }
        return true;
    }

    /** Until the log has been read up to a snapshot position, every GTID on the way waits in memory. */
    private boolean isNear(FilePosition snapshot) {
        FilePosition read = feed.readUpTo().get();
        return read.file().equals(snapshot.file()) && snapshot.offset() - read.offset() <= NEAR_BYTES;
    }

    private boolean askBarrier(CommitBarrier open) {
        long sent = System.nanoTime();
        CommitStatus status = CommitStatus.read(feed.connection());
        if (!open.isPassed(status, sent, System.nanoTime())) {
            return false;
        }
        barrier = null;
        believedFile = open.end().file();
        doubted.add(status.snapshot());
        claim = new Claim(open.end(), true);
        return true;
    }

    private void examineClaim() {
        if (claim == null) {
            return;
        }
        // What a barrier has settled is reported as it is read, so a feed that is far behind piles nothing up.
        boolean needsTheLog = !claim.certain() || initial != null;
        if (needsTheLog && feed.readUpTo().get().compareTo(claim.position()) < 0) {
            return;
        }
        if (claim.certain() || !doubted.contains(claim.position())) {
            committed = claim.position();
            doubted.headSet(committed, true).clear();
            report();
        } else {
            needsBarrier = true;
        }
        claim = null;
    }

    private void report() {
        FilePosition limit = xaCommits.limit(committed);
        // The initial position may hold GTIDs from anywhere before the first barrier.
        if (initial != null && !limit.equals(committed)) {
            return;
        }
        List<Gtid> readable = new ArrayList<>();
        while (awaitsBefore(limit)) {
            readable.add(awaited.remove().gtid());
        }
        if (initial == null) {
            feed.listener().onReadable(readable);
            return;
        }
        GtidPosition all = initial;
        for (Gtid gtid : readable) {
            all = all.with(gtid);
        }
        initial = null;
        feed.listener().onAvailable(all);
    }

    private boolean awaitsBefore(FilePosition position) {
        return !awaited.isEmpty() && awaited.element().start().compareTo(position) < 0;
    }

    @Override
    public void audit() {
        audit.check();
    }
}
