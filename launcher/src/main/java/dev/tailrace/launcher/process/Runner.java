package dev.tailrace.launcher.process;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.Source;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.GtidPipeline;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.status.Status;
import dev.tailrace.launcher.terminal.SnapshotBar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires a pipeline for each sink of a configuration, and runs them. */
public final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    private final Configuration configuration;
    private final boolean untilCaughtUp;
    private final Source source = Sources.load();

    // Held only if some sink has a checkpoint, so that a GTID feed needs no disk.
    private @Nullable StateFolder state;

    private Runner(Configuration configuration, boolean untilCaughtUp) {
        this.configuration = configuration;
        this.untilCaughtUp = untilCaughtUp;
    }

    /**
     * @param untilCaughtUp whether to end once each sink of changes has what was committed at the start
     * @return the exit status
     */
    public static int run(Configuration configuration, boolean untilCaughtUp) {
        return run(configuration, untilCaughtUp, UnaryOperator.identity());
    }

    /** @param wording rewrites a failure's message, for a command whose users know the settings by other names */
    public static int run(Configuration configuration, boolean untilCaughtUp, UnaryOperator<String> wording) {
        return new Runner(configuration, untilCaughtUp).run(wording);
    }

    private int run(UnaryOperator<String> wording) {
        try {
            List<Pipeline> pipelines = pipelines();
            SnapshotBar bar = new SnapshotBar(configuration, pipelines);
            // Without a reader, the metrics load no class and take no memory.
            boolean monitored = configuration.status() != null || configuration.jmx();
            Status status = monitored ? new Status(configuration, source, pipelines) : null;
            try (bar;
                    status) {
                return new Supervisor(pipelines, (sink, failure) -> logFailure(sink, failure, wording)).run();
            }
        } finally {
            if (state != null) {
                state.close();
            }
        }
    }

    private List<Pipeline> pipelines() {
        List<Pipeline> pipelines = new ArrayList<>();
        for (SinkConfiguration sink : configuration.sinks()) {
            if (sink instanceof SinkConfiguration.Changes changes) {
                pipelines.add(pipeline(changes));
            } else if (untilCaughtUp) {
                LOG.warn("event=sink_skipped sink={} reason=\"A GTID feed has nothing to catch up on.\"", sink.label());
            } else if (sink instanceof SinkConfiguration.Gtids gtids) {
                pipelines.add(new GtidPipeline(
                        gtids.label(),
                        gtids.server().address(),
                        source.gtids(gtids.server()),
                        gtids.sink(),
                        gtids.reconnect()));
            }
        }
        return pipelines;
    }

    private Pipeline pipeline(SinkConfiguration.Changes sink) {
        if (state == null) {
            state = StateFolder.lock(configuration.stateFolder());
        }
        StateFolder folder = state;
        Selection selection = sink.selection().apply(folder.spillFolder(sink.name()));
        ChangeInput origin = new ChangeInput.Server(
                source,
                sink.servers(),
                selection,
                sink.start(),
                untilCaughtUp,
                StateFolder.snapshotRequests(configuration.stateFolder(), sink.name()));
        return new ChangePipeline(
                sink.label(), origin, sink.sink(), () -> folder.openCheckpoint(sink.name()), sink.limits());
    }

    private static void logFailure(String sink, RuntimeException failure, UnaryOperator<String> wording) {
        if (failure instanceof TailraceException) {
            LOG.error("event=sink_failed sink={} error=\"{}\"", sink, wording.apply(failure.getMessage()));
        } else {
            LOG.error("event=sink_failed sink={} error=\"A fault in Tailrace or a plugin.\"", sink, failure);
        }
    }
}
