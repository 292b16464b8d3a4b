package dev.tailrace.engine.pipeline;

import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.domain.source.GtidStream;
import java.util.List;

/** Tells a {@link GtidSink} the GTIDs that can be read on a server, and reconnects when the link fails. */
public final class GtidPipeline implements Pipeline {
    private final String name;
    private final GtidStream stream;
    private final GtidSink sink;
    private final StopSignal stop = new StopSignal();
    private final Reconnector reconnector;

    public GtidPipeline(String name, GtidStream stream, GtidSink sink, RetryPolicy reconnect, MetricRegistry metrics) {
        this.name = name;
        this.stream = stream;
        this.sink = sink;
        this.reconnector = new Reconnector(name, reconnect, PipelineMetrics.register(metrics, name), stop);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void run() {
        try (sink;
                stream) {
            sink.open();
            reconnector.keepRunning(() -> stream.follow(new Relay()));
        }
    }

    @Override
    public void stop() {
        stop.raise();
        stream.close();
    }

    private final class Relay implements GtidListener {
        @Override
        public void onAvailable(GtidPosition readable) {
            sink.onAvailable(readable);
            reconnector.connected();
        }

        @Override
        public void onReadable(List<Gtid> gtids) {
            sink.onReadable(gtids);
        }

        @Override
        public void onUnavailable() {
            sink.onUnavailable();
        }
    }
}
