package dev.tailrace.engine.pipeline;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.source.SnapshotProgress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows a sink's snapshot in the log, and in gauges under {@code sinks.NAME.snapshot} once there is one. */
public final class SnapshotMeter implements Consumer<SnapshotProgress> {
    public static final String TABLES_LEFT = "tables-left";
    public static final String ROWS = "table-rows";
    public static final String ESTIMATED_ROWS = "table-rows-estimated";

    private static final Logger LOG = LoggerFactory.getLogger(SnapshotMeter.class);
    private static final long LOG_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final String sink;
    private final MetricRegistry registry;
    private volatile @Nullable SnapshotProgress latest;
    private long loggedAt;

    SnapshotMeter(String sink, MetricRegistry registry) {
        this.sink = sink;
        this.registry = registry;
    }

    /** The value of one of the gauges; 0 if the sink has had no snapshot. */
    public static long read(MetricRegistry registry, String sink, String gauge) {
        return registry.getMetrics().get(name(sink, gauge)) instanceof Gauge<?> found ? (Long) found.getValue() : 0;
    }

    @Override
    public void accept(SnapshotProgress progress) {
        SnapshotProgress earlier = latest;
        latest = progress;
        if (earlier == null) {
            register(TABLES_LEFT, () -> (long) requireNonNull(latest).tablesLeft());
            register(ROWS, () -> requireNonNull(latest).rows());
            register(ESTIMATED_ROWS, () -> requireNonNull(latest).estimatedRows());
        }
        if (progress.tablesLeft() == 0) {
            LOG.info("event=snapshot_finished sink={}", sink);
        } else if (earlier == null || earlier.tablesLeft() == 0 || System.nanoTime() - loggedAt > LOG_INTERVAL_NANOS) {
            loggedAt = System.nanoTime();
            LOG.info(
                    "event=snapshot_progress sink={} table={} rows={} estimated_rows={} tables_left={}",
                    sink,
                    progress.table(),
                    progress.rows(),
                    progress.estimatedRows(),
                    progress.tablesLeft());
        }
    }

    private void register(String gauge, Gauge<Long> value) {
        registry.remove(name(sink, gauge));
        registry.register(name(sink, gauge), value);
    }

    private static String name(String sink, String gauge) {
        return "sinks." + sink + ".snapshot." + gauge;
    }
}
