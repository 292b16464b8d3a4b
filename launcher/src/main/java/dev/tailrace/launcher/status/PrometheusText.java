package dev.tailrace.launcher.status;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Snapshot;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.engine.monitor.DeliveryTimer;
import dev.tailrace.engine.monitor.HeadWatch;
import dev.tailrace.engine.monitor.Measure;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.monitor.SinkMonitor;
import dev.tailrace.engine.monitor.SinkState;
import dev.tailrace.engine.monitor.TableStatus;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One scrape. A value that is unknown is left out, since a NaN would spoil every sum over it. */
final class PrometheusText {
    private static final String PREFIX = "tailrace_sink_";
    private static final String TABLE_PREFIX = "tailrace_table_";

    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
    private final Map<String, SummarySnapshot.Builder> summaries = new HashMap<>();

    private PrometheusText() {}

    static Reply of(Monitor monitor) {
        PrometheusText scrape = new PrometheusText();
        for (HeadWatch server : monitor.servers()) {
            scrape.gauge(
                    "tailrace_source_up",
                    "1 if the server answers a query, else 0.",
                    Labels.of("server", server.address()),
                    server.head().isPresent() ? 1 : 0);
        }
        for (SinkMonitor sink : monitor.sinks()) {
            Labels labels = labelsOf(sink);
            for (Measure measure : sink.measures()) {
                scrape.add(measure, labels);
            }
            sink.exportedTables().forEach(table -> scrape.add(labels, table));
            SinkState current = sink.state();
            for (SinkState state : SinkState.values()) {
                scrape.gauge(
                        PREFIX + "state",
                        "1 for the state that the sink is in, and 0 for the others.",
                        labels.add("state", state.label()),
                        state == current ? 1 : 0);
            }
        }
        return new Reply(200, PrometheusTextFormatWriter.CONTENT_TYPE, scrape.toBytes());
    }

    private static Labels labelsOf(SinkMonitor sink) {
        String name = sink.name();
        return sink.sourceName().isEmpty()
                ? Labels.of("sink", name)
                : Labels.of("sink", name.substring(0, name.lastIndexOf('@')), "source", sink.sourceName());
    }

    private void add(Labels sink, TableStatus status) {
        Labels labels = sink.add("database", status.table().database())
                .add("table", status.table().table());
        for (CopyState.Phase phase : CopyState.Phase.values()) {
            gauge(
                    TABLE_PREFIX + "state",
                    "1 for the state that the table is in, and 0 for the others.",
                    labels.add("state", phase.label()),
                    phase == status.phase() ? 1 : 0);
        }
        gauge(
                TABLE_PREFIX + "copied_rows",
                "Rows of the table's latest copy that the sink has acknowledged.",
                labels,
                (double) status.copiedRows());
        gauge(TABLE_PREFIX + "lag_seconds", "The most that the table can be behind.", labels, status.lagSeconds());
        counter(
                TABLE_PREFIX + "changes",
                "Changes to the table that the sink has acknowledged.",
                labels,
                status.changes());
    }

    private void add(Measure measure, Labels labels) {
        String name = PREFIX + measure.name();
        if (measure.metric() instanceof Counter counter) {
            counter(name, measure.help(), labels, counter.getCount());
        } else if (measure.metric() instanceof DeliveryTimer timer) {
            summaries
                    .computeIfAbsent(
                            name, key -> SummarySnapshot.builder().name(key).help(measure.help()))
                    .dataPoint(new SummaryDataPointSnapshot(
                            timer.getCount(), timer.totalSeconds(), quantiles(timer), labels, Exemplars.EMPTY, 0));
        } else if (measure.metric() instanceof Gauge<?> gauge) {
            gauge(name, measure.help(), labels, (Double) gauge.getValue());
        }
    }

    private void counter(String name, String help, Labels labels, long count) {
        counters.computeIfAbsent(
                        name, key -> CounterSnapshot.builder().name(key).help(help))
                .dataPoint(new CounterDataPointSnapshot((double) count, labels, null, 0));
    }

    private void gauge(String name, String help, Labels labels, double value) {
        if (!Double.isNaN(value)) {
            gauges.computeIfAbsent(
                            name, key -> GaugeSnapshot.builder().name(key).help(help))
                    .dataPoint(new GaugeDataPointSnapshot(value, labels, null));
        }
    }

    private static Quantiles quantiles(DeliveryTimer timer) {
        Snapshot latest = timer.getSnapshot();
        return latest.size() == 0
                ? Quantiles.EMPTY
                : Quantiles.builder()
                        .quantile(0.5, latest.getMedian() / 1e9)
                        .quantile(0.99, latest.get99thPercentile() / 1e9)
                        .build();
    }

    private byte[] toBytes() {
        List<MetricSnapshot> all = new ArrayList<>();
        counters.values().forEach(counter -> all.add(counter.build()));
        gauges.values().forEach(gauge -> all.add(gauge.build()));
        summaries.values().forEach(summary -> all.add(summary.build()));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(all));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }
}
