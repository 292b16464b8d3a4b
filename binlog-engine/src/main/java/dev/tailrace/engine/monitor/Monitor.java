package dev.tailrace.engine.monitor;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Monitors sinks, and puts their metrics in a Dropwizard registry as {@code sinks.SINK.METRIC}. */
public final class Monitor implements AutoCloseable {
    static final String STATE = "state";

    private final MetricRegistry registry;
    private final Source source;
    private final Map<String, Watched> sinks = new ConcurrentSkipListMap<>();

    /** @param servers by address */
    private record Watched(SinkMonitor monitor, String sourceName, Map<String, HeadWatch> servers) {}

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
        watch(meter, type, sink, "", members);
    }

    /** @param sourceName empty unless the source has a name. Its sinks share their questions to its servers. */
    public void watch(SinkMeter meter, String type, Sink sink, String sourceName, List<ServerSettings> members) {
        Map<String, HeadWatch> servers = new HashMap<>();
        for (Watched other : sinks.values()) {
            if (other.sourceName.equals(sourceName)) {
                servers.putAll(other.servers);
            }
        }
        for (ServerSettings member : members) {
            servers.computeIfAbsent(member.address(), address -> new HeadWatch(address, source.head(member)));
        }
        HeadWatch first = requireNonNull(servers.get(members.get(0).address()));
        SinkMonitor monitor =
                new SinkMonitor(meter, type, sink, sourceName, source, address -> servers.getOrDefault(address, first));
        for (Measure measure : monitor.measures()) {
            register(meter, measure.name(), measure.metric());
        }
        register(meter, STATE, (Gauge<String>) () -> monitor.state().label());
        sinks.put(meter.name(), new Watched(monitor, sourceName, servers));
    }

    /** Takes a sink's metrics away, and closes the connections that no other sink needs. */
    public void forget(String sink) {
        Watched gone = sinks.remove(sink);
        if (gone == null) {
            return;
        }
        gone.monitor.measures().forEach(measure -> registry.remove(key(sink, measure.name())));
        registry.remove(key(sink, STATE));
        for (HeadWatch server : gone.servers.values()) {
            if (sinks.values().stream().noneMatch(other -> other.servers.containsValue(server))) {
                server.close();
            }
        }
    }

    /** In the order of their names. */
    public List<SinkMonitor> sinks() {
        return sinks.values().stream().map(Watched::monitor).toList();
    }

    /** The servers that the sinks follow. All are asked now, so that those which hang are waited for side by side. */
    public List<HeadWatch> servers() {
        Map<String, HeadWatch> byAddress = new LinkedHashMap<>();
        for (SinkMonitor sink : sinks()) {
            HeadWatch server = sink.server();
            server.refresh();
            byAddress.putIfAbsent(server.address(), server);
        }
        return List.copyOf(byAddress.values());
    }

    @Override
    public void close() {
        sinks.values().forEach(sink -> sink.servers.values().forEach(HeadWatch::close));
    }

    /** A program that embeds the engine may start one follower after another with the same registry. */
    private void register(SinkMeter meter, String name, Metric metric) {
        String key = key(meter.name(), name);
        registry.remove(key);
        registry.register(key, metric);
    }

    private static String key(String sink, String metric) {
        return "sinks." + sink + "." + metric;
    }
}
