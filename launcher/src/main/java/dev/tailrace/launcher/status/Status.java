package dev.tailrace.launcher.status;

import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.Source;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Monitors a process's pipelines, and shows the result in the ways that the configuration asks for. */
public final class Status implements AutoCloseable {
    private final Monitor monitor;
    private final @Nullable StatusEndpoint endpoint;

    /** @param pipelines which have yet to run */
    public Status(Configuration configuration, Source source, List<Pipeline> pipelines) {
        MetricRegistry registry = new MetricRegistry();
        monitor = new Monitor(registry, source);
        pipelines.forEach(pipeline -> watch(configuration.sink(pipeline.name()), pipeline));
        Address address = configuration.status();
        endpoint = address == null ? null : new StatusEndpoint(address, monitor);
        if (configuration.jmx()) {
            JmxExport.startInBackground(registry);
        }
    }

    /** To be called before the pipeline runs. */
    public void watch(SinkConfiguration sink, Pipeline pipeline) {
        String source = sink.binding().source().orElse("");
        if (sink instanceof SinkConfiguration.Changes changes) {
            monitor.watch(
                    pipeline.meter(),
                    changes.type(),
                    changes.sink(),
                    source,
                    changes.servers().members());
        } else if (sink instanceof SinkConfiguration.Gtids feed) {
            monitor.watch(pipeline.meter(), feed.type(), feed.sink(), source, List.of(feed.server()));
        }
    }

    public void forget(Pipeline pipeline) {
        monitor.forget(pipeline.name());
    }

    @Override
    public void close() {
        if (endpoint != null) {
            endpoint.close();
        }
        monitor.close();
    }
}
