package dev.tailrace.engine.monitor;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.sink.SinkGauge;
import dev.tailrace.domain.source.CopyState;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.stream.SnapshotProgress;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** How one sink is doing. Any thread may ask. Only the lag involves the server, and so may take a few seconds. */
public final class SinkMonitor {
    /** How many of a sink's tables can have metrics of their own in the life of a process. */
    private static final int MAX_EXPORTED_TABLES = 100;

    private final SinkMeter meter;
    private final TableMeters tables;
    private final String type;
    private final String sourceName;
    private final Function<String, HeadWatch> servers;
    private final LagGauge lag;
    private final Map<String, Measure> measures = new LinkedHashMap<>();

    SinkMonitor(
            SinkMeter meter,
            String type,
            Sink sink,
            String sourceName,
            Source source,
            Function<String, HeadWatch> servers) {
        this.meter = meter;
        this.type = type;
        this.sourceName = sourceName;
        this.servers = servers;
        this.lag = new LagGauge(meter);
        this.tables = new TableMeters(source);
        addCommonMeasures();
        if (sink instanceof ChangeSink) {
            addMeasuresOfChanges();
        }
        for (SinkGauge gauge : sink.gauges()) {
            if (measures.containsKey(gauge.name()) || gauge.name().equals(Monitor.STATE)) {
                throw new ConfigurationException("The sink type '" + type + "' offers a gauge named " + gauge.name()
                        + ", which is taken. Its author must rename it.");
            }
            gauge(gauge.name(), gauge.help(), () -> valueOf(gauge));
        }
    }

    public String name() {
        return meter.name();
    }

    /** Empty unless the source has a name, in which case {@link #name} is {@code SINK@SOURCE}. */
    public String sourceName() {
        return sourceName;
    }

    public String type() {
        return type;
    }

    public SinkState state() {
        return meter.state();
    }

    /** Whether a server is sending its log to the sink's pipeline. */
    public boolean isConnected() {
        return meter.link.downSince().isEmpty();
    }

    /** The server that the sink follows, or followed last. */
    public HeadWatch server() {
        SinkMeter.Link link = meter.link;
        HeadWatch server = servers.apply(link.address());
        server.expect(link.identity());
        return server;
    }

    /** What the sink has acknowledged. That of a GTID feed names no server, and its file means nothing. */
    public Optional<Position> position() {
        return Optional.ofNullable(meter.position);
    }

    public Optional<Trouble> lastTrouble() {
        return Optional.ofNullable(meter.trouble);
    }

    /** Why the followed server may lack changes that its source has, for as long as that holds. */
    public Optional<Trouble> serverStall() {
        return Optional.ofNullable(meter.serverStall.current()).map(ServerStall.Spell::why);
    }

    public Optional<SnapshotProgress> snapshot() {
        return Optional.ofNullable(meter.snapshot());
    }

    /** Those that are being copied, then those whose events wait, those that wait for a copy, and the busiest. */
    public List<TableStatus> tables(int limit) {
        return tables.mostInteresting(limit, tableLag());
    }

    /** The tables that have metrics of their own: the first that {@link #tables} would have named when they were asked for. */
    public List<TableStatus> exportedTables() {
        return tables.exported(MAX_EXPORTED_TABLES, tableLag());
    }

    private TableMeters.TableLag tableLag() {
        HeadWatch.Sighting latest = server().sighting();
        double seconds = lag.measure(latest, System.nanoTime()).seconds();
        Position read = meter.endOfLog;
        boolean allRead = latest != null
                && read != null
                && isConnected()
                && serverStall().isEmpty()
                && read.hasReached(latest.head().position());
        return new TableMeters.TableLag(seconds, allRead ? 0 : seconds);
    }

    Lag lag() {
        return lag.measure(server().sighting(), System.nanoTime());
    }

    public Collection<Measure> measures() {
        return Collections.unmodifiableCollection(measures.values());
    }

    private void addCommonMeasures() {
        DeliveryTimer deliveries = new DeliveryTimer();
        meter.deliveries = deliveries;
        gauge("lag_seconds", "Age of the oldest transaction that the sink lacks.", () -> lag().seconds());
        gauge("lag_transactions", "Transactions that the server has and the sink lacks.", () -> lag().transactions());
        add("transactions", "Transactions that the sink has got past, filtered ones included.", meter.transactions);
        add("delivery_seconds", "Time from handing the sink a batch to its acknowledgement.", deliveries);
        add("reconnects", "Attempts to reach the server again after a failure.", meter.reconnects().count);
        gauge("connected", "1 while a server is sending its log for the sink, else 0.", () -> isConnected() ? 1.0 : 0);
    }

    private void addMeasuresOfChanges() {
        meter.tables = tables;
        for (CopyState.Phase phase : CopyState.Phase.values()) {
            gauge("tables_" + phase.label(), "Tables that are " + phase.label() + ".", () ->
                    (double) tables.count(phase));
        }
        add("rows", "Change events that the sink has acknowledged.", meter.rows);
        add("bytes", "Size in memory of the events that the sink has acknowledged.", meter.bytes);
        add("retries", "Attempts at the destination that were repeated after a failure.", meter.retries().count);
        gauge("in_flight_bytes", "Size in memory of the batches that await their acknowledgement.", () ->
                (double) meter.bytesInFlight().getCount());
        gauge(
                "checkpoint_age_seconds",
                "Time since the checkpoint last moved, or else since the start.",
                () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - meter.checkpointedAt) / 1e3);
        ofSnapshot("snapshot_tables_left", "Tables still to copy, with the current one.", SnapshotProgress::tablesLeft);
        ofSnapshot(
                "snapshot_table_rows",
                "Rows of the table being copied that the sink has acknowledged.",
                SnapshotProgress::rows);
        ofSnapshot(
                "snapshot_table_estimated_rows",
                "The server's estimate of the rows in the table being copied.",
                SnapshotProgress::estimatedRows);
    }

    private void ofSnapshot(String name, String help, ToLongFunction<SnapshotProgress> part) {
        gauge(
                name,
                help,
                () -> snapshot().map(now -> (double) part.applyAsLong(now)).orElse(0.0));
    }

    private void gauge(String name, String help, Gauge<Double> gauge) {
        add(name, help, gauge);
    }

    private void add(String name, String help, Metric metric) {
        measures.put(name, new Measure(name, help, metric));
    }

    /** A plugin's fault must not hide all the other metrics. */
    private static double valueOf(SinkGauge gauge) {
        try {
            return gauge.value().getAsDouble();
        } catch (RuntimeException e) {
            return Double.NaN;
        }
    }
}
