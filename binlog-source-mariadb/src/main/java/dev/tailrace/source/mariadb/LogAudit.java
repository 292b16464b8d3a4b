package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.position.MariaDbPosition;
import dev.tailrace.source.core.flavour.FeedContext;
import dev.tailrace.source.core.flavour.Visibility;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that a server's log tells the whole story of its GTIDs, whenever the log is idle. */
final class LogAudit {
    private final FeedContext feed;
    private final boolean logsWhatItApplies;
    private final MariaDbPosition appliedAtStart;
    private MariaDbPosition logged;
    private boolean wasBehind;

    LogAudit(FeedContext feed) {
        this.feed = feed;
        logsWhatItApplies = "1".equals(feed.connection().value("@@GLOBAL.log_slave_updates"));
        Positions positions = positions();
        logged = positions.logged();
        appliedAtStart = positions.applied();
    }

    MariaDbPosition logged() {
        return logged;
    }

    MariaDbPosition appliedAtStart() {
        return appliedAtStart;
    }

    void onLogged(MariaDbGtid gtid) {
        logged = logged.with(gtid);
        wasBehind = false;
    }

    /** After RESET MASTER, a dump can go on sending heartbeats from a file that is gone. */
    void check() {
        Positions positions = positions();
        if (!logsWhatItApplies && !positions.applied().equals(appliedAtStart)) {
            throw new TransientException("The server at " + feed.address() + " seems to have become a replica.");
        }
        // Being behind once may be a commit that is on its way.
        boolean behind = !positions.logged().equals(logged);
        if (!positions.logged().containsAll(logged) || (behind && wasBehind)) {
            throw Visibility.historyChanged(feed.address());
        }
        wasBehind = behind;
    }

    private record Positions(MariaDbPosition logged, MariaDbPosition applied) {}

    private Positions positions() {
        List<@Nullable String> row = feed.connection()
                .query("SELECT @@gtid_binlog_pos, @@gtid_slave_pos")
                .get(0);
        return new Positions(
                MariaDbPosition.parse(requireNonNull(row.get(0))), MariaDbPosition.parse(requireNonNull(row.get(1))));
    }
}
