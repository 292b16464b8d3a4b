package dev.tailrace.launcher.terminal;

import com.codahale.metrics.MetricRegistry;
import dev.tailrace.engine.pipeline.SnapshotMeter;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Draws the snapshot of the first sink that has one under way, from its gauges. */
public final class SnapshotBar implements AutoCloseable {
    private static final long REDRAW_MILLIS = 200;

    private final List<String> sinks = new ArrayList<>();
    private final MetricRegistry metrics;
    private @Nullable Timer timer;
    private boolean drawn;

    public SnapshotBar(Configuration configuration, MetricRegistry metrics) {
        this.metrics = metrics;
        boolean eventsOnStdout = false;
        for (SinkConfiguration sink : configuration.sinks()) {
            if (sink instanceof SinkConfiguration.Changes changes) {
                sinks.add(changes.name());
                eventsOnStdout |= changes.type().equalsIgnoreCase("stdout");
            }
        }
        if (!sinks.isEmpty() && StatusLine.canBeShown(eventsOnStdout)) {
            timer = new Timer("tailrace-snapshot-bar", true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            redraw();
                        }
                    },
                    REDRAW_MILLIS,
                    REDRAW_MILLIS);
        }
    }

    private synchronized void redraw() {
        for (String sink : sinks) {
            long tables = SnapshotMeter.read(metrics, sink, SnapshotMeter.TABLES_LEFT);
            if (tables > 0 && timer != null) {
                long rows = SnapshotMeter.read(metrics, sink, SnapshotMeter.ROWS);
                long estimate = Math.max(1, SnapshotMeter.read(metrics, sink, SnapshotMeter.ESTIMATED_ROWS));
                StatusLine.draw(
                        sink + " " + StatusLine.bar(rows, estimate) + ", " + rows + " rows, tables left: " + tables);
                drawn = true;
                return;
            }
        }
        erase();
    }

    private void erase() {
        if (drawn) {
            StatusLine.erase();
            drawn = false;
        }
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        erase();
    }
}
