package dev.tailrace.source.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tailrace.client.Connection;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.format.event.EventType;
import dev.tailrace.source.core.flavour.LogParts;
import org.jspecify.annotations.Nullable;

/**
 * Inside a consistent snapshot, {@code Binlog_snapshot_position} is the end of the last commit that the snapshot sees. It
 * is believed only where none of the exceptions in {@link CommitStatus} and {@link CommitLedger} can apply.
 */
final class ReadViewPosition {
    private static final int MOST_READINGS = 200;

    private ReadViewPosition() {}

    static @Nullable FilePosition of(Connection connection, FilePosition readable, LogParts log) {
        FilePosition position = CommitStatus.followsCommits(connection) ? steadyPosition(connection) : null;
        boolean plausible =
                position != null && position.file().equals(readable.file()) && position.compareTo(readable) > 0;
        return plausible && endsPlainCommits(readable, requireNonNull(position), log) ? position : null;
    }

    /** Another session's value can show through, but that would move with the commits, and the snapshot's does not. */
    private static @Nullable FilePosition steadyPosition(Connection connection) {
        CommitStatus first = CommitStatus.read(connection);
        for (int reading = 0; reading < MOST_READINGS; reading++) {
            CommitStatus later = CommitStatus.read(connection);
            if (!later.snapshot().equals(first.snapshot())) {
                return null;
            }
            if (reading > 0 && later.groups() > first.groups() + 1) {
                return first.snapshot();
            }
        }
        return null;
    }

    /** Whether an InnoDB commit ends there, and nothing on the way becomes visible later than it is counted. */
    private static boolean endsPlainCommits(FilePosition from, FilePosition to, LogParts log) {
        boolean[] ends = {false};
        log.read(from, to, (event, end) -> {
            ends[0] = event.type() == EventType.XID && end.equals(to);
            return event.type() != EventType.HEARTBEAT
                    && !(event.type() == MariaDbEvents.GTID
                            && GtidEvent.parse(event, end).completesXa());
        });
        return ends[0];
    }
}
