package dev.tailrace.source.mariadb;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.format.event.Event;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.Obstacle;
import dev.tailrace.source.core.flavour.Visibility;
import dev.tailrace.source.mariadb.CommitStatus.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MariaDB's GTID variables run ahead of its commits, so a feed takes GTIDs from the log as each is proved. */
final class ReadableGtids implements Visibility {
    /** Each report costs a write to every client, so a feed that is behind gathers what is proved, but no more than this. */
    private static final int LARGEST_REPORT = 4096;

    private final FeedContext feed;
    private final Connection connection;
    private final LogAudit audit;
    private final CommitWatch watch;
    private final CommitLedger ledger;
    private final Announcer announcer;
    private final XaCommits xaCommits = new XaCommits();
    private final PreparedXa xaAtStart;
    private final Deque<GtidEvent> awaited = new ArrayDeque<>();

    /** All of the initial position lies before this. */
    private final FilePosition initialEnd;

    /** What was logged at the start, until that is reported. */
    private @Nullable MariaDbPosition initial;

    /** As of the last question. */
    private Role role = new Role(false, false, false, 0);

    private boolean calibrationDue;

    ReadableGtids(FeedContext feed) {
        this.feed = feed;
        connection = feed.connection();
        audit = new LogAudit(feed);
        initial = audit.logged();
        initialEnd = feed.log().end();
        watch = new CommitWatch(connection, feed.log(), Goal.READABLE, initialEnd);
        ledger = watch.ledger();
        xaAtStart = new PreparedXa(connection, feed.log());
        announcer = new Announcer(
                MariaDbReplication.serverIdOf(connection),
                feed.listener(),
                () -> CommitStatus.applied(connection),
                feed.withholding());
    }

    @Override
    public void onEvent(Event event) {
        FilePosition end = feed.log().readUpTo();
        if (event.type() == MariaDbEvents.GTID) {
            GtidEvent transaction = GtidEvent.parse(event, end);
            awaited.add(transaction);
            watch.onTransaction(transaction);
            xaCommits.onTransaction(transaction);
            audit.onLogged(transaction.gtid());
        } else {
            watch.onEvent(event);
        }
        ledger.settle(end);
        if (awaited.size() >= LARGEST_REPORT && initial == null && awaitsBefore(xaCommits.limit(ledger.committed()))) {
            report();
        }
    }

    @Override
    public boolean hasQuestion() {
        return initial == null
                ? !awaited.isEmpty() || calibrationDue
                : feed.log().readUpTo().compareTo(initialEnd) >= 0;
    }

    @Override
    public @Nullable Obstacle ask() {
        if (initial != null) {
            return start(initial);
        }
        FilePosition before = ledger.committed();
        Obstacle obstacle = awaitsBefore(before) ? PreparedXa.COMMIT_UNDER_WAY : examine();
        if (!xaCommits.limit(ledger.committed()).equals(ledger.committed())) {
            xaCommits.refresh(connection);
        }
        boolean progress = awaitsBefore(xaCommits.limit(ledger.committed()));
        report();
        calibrationDue = progress && ledger.wantsCalibration();
        return progress || awaited.isEmpty() ? null : obstacle;
    }

    private @Nullable Obstacle start(MariaDbPosition logged) {
        if (!ledger.hasStarted()) {
            Obstacle obstacle = examine();
            if (!ledger.hasStarted()) {
                return obstacle;
            }
        }
        Obstacle obstacle = xaAtStart.obstacle();
        if (obstacle == null) {
            // Before any client can know of the feed, so that the first commit is already counted.
            examine();
            initial = null;
            announcer.begin(logged, audit.appliedAtStart(), role);
            report();
        }
        return obstacle;
    }

    private Obstacle examine() {
        CommitStatus status = CommitStatus.read(connection);
        role = status.role();
        return watch.examine(status);
    }

    private void report() {
        FilePosition limit = xaCommits.limit(ledger.committed());
        List<MariaDbGtid> readable = new ArrayList<>();
        while (awaitsBefore(limit)) {
            readable.add(awaited.remove().gtid());
        }
        announcer.announce(readable, role);
    }

    private boolean awaitsBefore(FilePosition position) {
        return !awaited.isEmpty() && awaited.element().start().compareTo(position) < 0;
    }

    @Override
    public void audit() {
        audit.check();
        if (announcer.isWithholding()) {
            announcer.reconsider(CommitStatus.read(connection).role());
        }
    }
}
