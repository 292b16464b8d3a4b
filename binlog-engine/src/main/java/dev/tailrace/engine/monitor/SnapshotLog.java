package dev.tailrace.engine.monitor;

import dev.tailrace.domain.stream.SnapshotProgress;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells of a sink's snapshot in the log, now and then. */
final class SnapshotLog {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotLog.class);
    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final String sink;
    private boolean underWay;
    private long loggedAt;

    SnapshotLog(String sink) {
        this.sink = sink;
    }

    void accept(SnapshotProgress progress) {
        if (progress.tablesLeft() == 0) {
            LOG.info("event=snapshot_finished sink={}", sink);
        } else if (!underWay || System.nanoTime() - loggedAt > INTERVAL_NANOS) {
            loggedAt = System.nanoTime();
            LOG.info(
                    "event=snapshot_progress sink={} table={} rows={} estimated_rows={} tables_left={}",
                    sink,
                    progress.table(),
                    progress.rows(),
                    progress.estimatedRows(),
                    progress.tablesLeft());
        }
        underWay = progress.tablesLeft() > 0;
    }
}
