package dev.tailrace.engine.monitor;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Monitors sinks, and puts their metrics in a Dropwizard registry as {@code sinks.SINK.METRIC}. */
public final class Monitor implements AutoCloseable {
    static final String STATE = "state";

    private final MetricRegistry registry;
    private final Source source;
    private final List<SinkMonitor> sinks = new CopyOnWriteArrayList<>();
    private final Map<String, HeadWatch> servers = new ConcurrentHashMap<>();

    public Monitor(MetricRegistry registry, Source source) {
        this.registry = registry;
        this.source = source;
    }

    /**
     * To be called before the pipeline runs.
     *
     * @param members the servers that it may follow
     */
    public void watch(SinkMeter meter, String type, Sink sink, List<ServerSettings> members) {
        for (ServerSettings member : members) {
            servers.computeIfAbsent(member.address(), address -> new HeadWatch(address, source.head(member)));
        }
        HeadWatch first = requireNonNull(servers.get(members.get(0).address()));
        SinkMonitor monitor =
                new SinkMonitor(meter, type, sink, source, address -> servers.getOrDefault(address, first));
        for (Measure measure : monitor.measures()) {
            register(meter, measure.name(), measure.metric());
        }
        register(meter, STATE, (Gauge<String>) () -> monitor.state().label());
        sinks.add(monitor);
    }

    public List<SinkMonitor> sinks() {
        return Collections.unmodifiableList(sinks);
    }

    /** The servers that the sinks follow. */
    public List<HeadWatch> servers() {
        return sinks.stream().map(SinkMonitor::server).distinct().toList();
    }

    @Override
    public void close() {
        servers.values().forEach(HeadWatch::close);
    }

    /** A program that embeds the engine may start one follower after another with the same registry. */
    private void register(SinkMeter meter, String name, Metric metric) {
        String key = "sinks." + meter.name() + "." + name;
        registry.remove(key);
        registry.register(key, metric);
    }
}
