package dev.tailrace.engine.pipeline;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;

/**
 * One sink's counters, under {@code sinks.NAME}. They move once per batch, never per row.
 *
 * @param rows changes acknowledged
 * @param bytes their size in memory
 */
record PipelineMetrics(Counter rows, Counter bytes, Counter bytesInFlight, Counter retries, Counter reconnects) {
    static PipelineMetrics register(MetricRegistry registry, String sink) {
        String prefix = "sinks." + sink + ".";
        return new PipelineMetrics(
                registry.counter(prefix + "rows"),
                registry.counter(prefix + "bytes"),
                registry.counter(prefix + "bytes-in-flight"),
                registry.counter(prefix + "retries"),
                registry.counter(prefix + "reconnects"));
    }
}
