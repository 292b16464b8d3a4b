package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Gtid;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.source.GtidListener;
import dev.tailrace.domain.source.GtidStream;
import dev.tailrace.engine.monitor.SinkMeter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a {@link GtidSink} the GTIDs that can be read on a server, and reconnects when the link fails. */
public final class GtidPipeline implements Pipeline {
    /** A feed knows no file, and so names no server either. */
    private static final FilePosition NO_FILE = new FilePosition("", 0);

    private final SinkMeter meter;
    private final String server;
    private final GtidStream stream;
    private final GtidSink sink;
    private final StopSignal stop = new StopSignal();
    private final Reconnector reconnector;
    private volatile boolean started;

    /** @param server the address of the one that the stream follows */
    public GtidPipeline(String name, String server, GtidStream stream, GtidSink sink, RetryPolicy reconnect) {
        this.server = server;
        this.stream = stream;
        this.sink = sink;
        this.meter = new SinkMeter(name);
        this.reconnector = new Reconnector(meter, reconnect, stop, true);
    }

    @Override
    public SinkMeter meter() {
        return meter;
    }

    @Override
    public void run() {
        meter.recordEndOf(this::feed);
    }

    private void feed() {
        try (sink;
                stream) {
            Destinations.checkAndOpen(name(), sink);
            reconnector.keepRunning(() -> stream.follow(new Relay()));
        }
    }

    @Override
    public void stop() {
        stop.raise();
        stream.close();
    }

    private final class Relay implements GtidListener {
        /** Kept only for a monitor, since it costs each transaction a little. */
        private @Nullable GtidPosition published;

        @Override
        public void onAvailable(GtidPosition readable) {
            sink.onAvailable(readable);
            if (meter.isMonitored()) {
                reached(readable);
            }
            meter.connectedTo(server, "");
            reconnector.connected();
            if (!started) {
                started = true;
                meter.started(readable.toString());
            }
        }

        @Override
        public void onReadable(List<Gtid> gtids) {
            GtidPosition position = published;
            if (position == null) {
                sink.onReadable(gtids);
                return;
            }
            long calledAt = System.nanoTime();
            sink.onReadable(gtids);
            meter.published(gtids.size(), calledAt);
            for (Gtid gtid : gtids) {
                position = position.with(gtid);
            }
            reached(position);
        }

        private void reached(GtidPosition position) {
            published = position;
            meter.reached(new Position(position, NO_FILE, ""));
        }

        @Override
        public void onUnavailable() {
            meter.disconnected();
            sink.onUnavailable();
        }
    }
}
