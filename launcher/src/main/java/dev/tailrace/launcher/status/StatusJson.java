package dev.tailrace.launcher.status;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.monitor.DeliveryTimer;
import dev.tailrace.engine.monitor.HeadWatch;
import dev.tailrace.engine.monitor.Measure;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.monitor.SinkMonitor;
import dev.tailrace.engine.monitor.TableStatus;
import dev.tailrace.engine.monitor.Trouble;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** All that the status page shows. What is unknown is left out. */
final class StatusJson {
    private static final int MAX_TABLES = 50;

    private final Monitor monitor;
    private final Instant startedAt = Instant.now();
    private final long startedNanos = System.nanoTime();

    StatusJson(Monitor monitor) {
        this.monitor = monitor;
    }

    Reply reply() {
        Map<String, Object> status = new HashMap<>();
        status.put("servers", monitor.servers().stream().map(StatusJson::server).toList());
        status.put("sinks", monitor.sinks().stream().map(StatusJson::sink).toList());
        status.put("version", Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), ""));
        status.put("started", startedAt.toString());
        status.put("uptimeSeconds", (System.nanoTime() - startedNanos) / 1e9);
        try {
            return new Reply(200, "application/json", Databind.WRITER.writeValueAsBytes(status));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Object> server(HeadWatch watch) {
        Map<String, Object> server = new HashMap<>();
        server.put("address", watch.address());
        watch.head().ifPresent(head -> {
            server.put("version", head.version().toString());
            server.put("position", position(head.position()));
        });
        watch.trouble().ifPresent(trouble -> server.put("error", trouble.text()));
        return server;
    }

    private static Map<String, Object> sink(SinkMonitor monitor) {
        Map<String, Object> sink = new HashMap<>();
        sink.put("name", monitor.name());
        if (!monitor.sourceName().isEmpty()) {
            sink.put("source", monitor.sourceName());
        }
        sink.put("type", monitor.type());
        sink.put("metrics", metrics(monitor));
        sink.put("state", monitor.state().label());
        sink.put(
                "tables",
                monitor.tables(MAX_TABLES).stream().map(StatusJson::table).toList());
        monitor.position().ifPresent(position -> sink.put("position", position(position)));
        monitor.snapshot()
                .ifPresent(
                        snapshot -> sink.put("snapshotTable", snapshot.table().toString()));
        monitor.lastTrouble().ifPresent(trouble -> sink.put("lastError", trouble(trouble)));
        return sink;
    }

    private static Map<String, Object> table(TableStatus status) {
        Map<String, Object> table = new HashMap<>();
        table.put("name", status.table().toString());
        table.put("state", status.phase().label());
        table.put("copiedRows", status.copiedRows());
        table.put("changes", status.changes());
        if (Double.isFinite(status.lagSeconds())) {
            table.put("lagSeconds", status.lagSeconds());
        }
        return table;
    }

    private static Map<String, Object> trouble(Trouble trouble) {
        long age = Duration.between(trouble.time(), Instant.now()).toSeconds();
        return Map.of("text", trouble.text(), "time", trouble.time().toString(), "ageSeconds", Math.max(0, age));
    }

    private static Map<String, Object> metrics(SinkMonitor sink) {
        Map<String, Object> metrics = new HashMap<>();
        for (Measure measure : sink.measures()) {
            double value = valueOf(measure.metric());
            if (Double.isFinite(value)) {
                metrics.put(measure.name(), value);
            }
        }
        return metrics;
    }

    private static double valueOf(Metric metric) {
        if (metric instanceof DeliveryTimer timer) {
            return timer.getCount() == 0 ? Double.NaN : timer.getSnapshot().getMedian() / 1e9;
        }
        return metric instanceof Counter counter
                ? (double) counter.getCount()
                : (Double) ((Gauge<?>) metric).getValue();
    }

    private static Map<String, Object> position(Position position) {
        Map<String, Object> parts = new HashMap<>();
        if (position.gtids() != null) {
            parts.put("gtids", position.gtids().toString());
        }
        if (!position.server().isEmpty()) {
            parts.put("file", position.file().toString());
        }
        return parts;
    }

    /** A class of its own, so that databind is loaded by the first request and not by every start. */
    private static final class Databind {
        static final ObjectWriter WRITER = new ObjectMapper().writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    }
}
