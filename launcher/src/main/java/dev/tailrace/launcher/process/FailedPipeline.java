package dev.tailrace.launcher.process;

import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.pipeline.Pipeline;

/** Stands for a pipeline that a reload could not wire, so that the log, the probes and the exit status show it. */
record FailedPipeline(SinkMeter meter, RuntimeException cause) implements Pipeline {
    @Override
    public void run() {
        meter.recordEndOf(() -> {
            throw cause;
        });
    }

    @Override
    public void stop() {}
}
