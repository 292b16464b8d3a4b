package dev.tailrace.launcher.process;

import dev.tailrace.domain.stream.SnapshotProgress;
import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.terminal.StatusLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Draws the snapshot of the first sink that has one under way, from its meter. */
final class SnapshotBar implements AutoCloseable {
    private static final long REDRAW_MILLIS = 200;

    private final List<SinkMeter> sinks = new ArrayList<>();
    private @Nullable Timer timer;
    private boolean drawn;

    SnapshotBar(Configuration configuration, List<Pipeline> pipelines) {
        boolean eventsOnStdout = false;
        for (SinkConfiguration sink : configuration.sinks()) {
            if (sink instanceof SinkConfiguration.Changes changes) {
                eventsOnStdout |= changes.type().equalsIgnoreCase("stdout");
            }
        }
        for (Pipeline pipeline : pipelines) {
            if (pipeline instanceof ChangePipeline) {
                sinks.add(pipeline.meter());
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
        for (SinkMeter sink : sinks) {
            SnapshotProgress progress = sink.snapshot();
            if (progress != null && progress.tablesLeft() > 0 && timer != null) {
                String bar = StatusLine.bar(progress.rows(), Math.max(1, progress.estimatedRows()));
                StatusLine.draw(sink.name() + " " + bar + ", " + progress.rows() + " rows, tables left: "
                        + progress.tablesLeft());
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
