package dev.tailrace.source.mariadb;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.source.core.flavour.CommitCheck;
import dev.tailrace.source.core.link.Connection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows how far MariaDB has committed, for a reader that cannot look ahead in the log as the GTID feed does. */
final class CommittedPosition implements CommitCheck {
    private final Connection connection;
    private final Supplier<FilePosition> endOfLog;
    private FilePosition committed = new FilePosition("", 0);
    private @Nullable CommitBarrier barrier;

    CommittedPosition(Connection connection, Supplier<FilePosition> endOfLog) {
        this.connection = connection;
        this.endOfLog = endOfLog;
    }

    @Override
    public boolean isCommitted(Gtid gtid, FilePosition end) {
        return covers(end);
    }

    boolean covers(FilePosition end) {
        if (end.compareTo(committed) > 0) {
            ask(end);
        }
        return end.compareTo(committed) <= 0;
    }

    private void ask(FilePosition end) {
        if (barrier == null || barrier.end().compareTo(end) < 0) {
            barrier = new CommitBarrier(endOfLog.get());
        }
        long sent = System.nanoTime();
        CommitStatus status = CommitStatus.read(connection);
        if (barrier.isPassed(status, sent, System.nanoTime())) {
            committed = barrier.end();
        } else if (status.snapshot().equals(end) && !status.semiSyncWait()) {
            // Of all that moves the snapshot position, only its own commit puts it at a transaction's very end.
            committed = end;
        }
    }
}
