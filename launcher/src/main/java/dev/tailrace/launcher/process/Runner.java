package dev.tailrace.launcher.process;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.Source;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.monitor.SinkMeter;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.GtidPipeline;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.check.UnclaimedPosition;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.status.Status;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires a pipeline for each sink of a configuration, and runs them. */
public final class Runner {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    private final boolean untilCaughtUp;
    private final UnaryOperator<String> wording;
    private final Source source = Sources.load();
    private final Path stateFolder;

    /** By label. Those that have failed stay. */
    private final Map<String, Running> running = new LinkedHashMap<>();

    /** By stored name: when every instance of that sink so far is closed. */
    private final Map<String, CompletableFuture<Void>> closed = new HashMap<>();

    // Held only if some sink has a checkpoint, so that a GTID feed needs no disk.
    private volatile @Nullable StateFolder state;
    private volatile @Nullable SnapshotBar bar;
    private @Nullable Status status;
    private @Nullable Supervisor supervisor;

    record Running(SinkConfiguration sink, Pipeline pipeline) {}

    private Runner(Configuration configuration, boolean untilCaughtUp, UnaryOperator<String> wording) {
        this.stateFolder = configuration.stateFolder();
        this.untilCaughtUp = untilCaughtUp;
        this.wording = wording;
    }

    /** Ends once each sink of changes has what was committed at the start. Returns the exit status. */
    public static int catchUp(Configuration configuration) {
        return new Runner(configuration, true, UnaryOperator.identity()).run(configuration, () -> {});
    }

    /** Runs until a stop, and reads the file again at each hangup. */
    public static int follow(Configuration configuration, Path file, Hangup hangup) {
        Runner runner = new Runner(configuration, false, UnaryOperator.identity());
        return runner.run(configuration, () -> hangup.answerWith(new Reloader(file, configuration, runner)));
    }

    /** @param wording rewrites a failure's message, for a command whose users know the settings by other names */
    public static int follow(Configuration configuration, UnaryOperator<String> wording) {
        return new Runner(configuration, false, wording).run(configuration, () -> {});
    }

    /** @param whenWired after it, only a reload touches the pipelines */
    private int run(Configuration configuration, Runnable whenWired) {
        try {
            for (SinkConfiguration sink : configuration.sinks()) {
                if (untilCaughtUp && sink instanceof SinkConfiguration.Gtids) {
                    LOG.warn(
                            "event=sink_skipped sink={} reason=\"A GTID feed has nothing to catch up on.\"",
                            sink.label());
                } else {
                    running.put(sink.label(), wire(sink));
                }
            }
            bar = new SnapshotBar(configuration, pipelines());
            // Without a reader, the metrics load no class and take no memory.
            boolean monitored = configuration.status() != null || configuration.jmx();
            try (Status shown = monitored ? new Status(configuration, source, pipelines()) : null) {
                status = shown;
                supervisor = new Supervisor(pipelines(), this::logFailure);
                whenWired.run();
                return supervisor.run();
            }
        } finally {
            if (bar != null) {
                bar.close();
            }
            if (state != null) {
                state.close();
            }
        }
    }

    List<Running> running() {
        return List.copyOf(running.values());
    }

    /**
     * Stops the old pipelines, and then starts one for each of the sinks.
     *
     * @return false if the process is stopping
     * @throws TailraceException if the state folder cannot be had, in which case nothing has changed
     */
    boolean replace(List<Running> old, List<SinkConfiguration> sinks, Configuration whole) throws InterruptedException {
        if (sinks.stream().anyMatch(SinkConfiguration.Changes.class::isInstance)) {
            state();
        }
        return requireNonNull(supervisor)
                .replace(old.stream().map(Running::pipeline).toList(), () -> {
                    for (Running gone : old) {
                        running.remove(gone.sink().label());
                        if (status != null) {
                            status.forget(gone.pipeline());
                        }
                    }
                    List<Pipeline> started = sinks.stream().map(this::add).toList();
                    requireNonNull(bar).close();
                    bar = new SnapshotBar(whole, pipelines());
                    return started;
                });
    }

    /** The old pipelines have stopped by now, so a failure is that of one sink and not of the reload. */
    private Pipeline add(SinkConfiguration sink) {
        Running added;
        try {
            added = wire(sink);
        } catch (RuntimeException e) {
            added = new Running(sink, new FailedPipeline(new SinkMeter(sink.label()), e));
        }
        running.put(sink.label(), added);
        try {
            if (status != null) {
                status.watch(sink, added.pipeline());
            }
        } catch (RuntimeException e) {
            LOG.error("event=sink_unmonitored sink={} error=\"{}\"", sink.label(), e.getMessage());
        }
        return added.pipeline();
    }

    private List<Pipeline> pipelines() {
        return running.values().stream().map(Running::pipeline).toList();
    }

    private Running wire(SinkConfiguration sink) {
        if (sink instanceof SinkConfiguration.Gtids gtids) {
            return new Running(
                    sink,
                    new GtidPipeline(
                            gtids.label(),
                            gtids.server().address(),
                            source.gtids(gtids.server()),
                            gtids.sink(),
                            gtids.reconnect()));
        }
        ChangePipeline pipeline = pipeline((SinkConfiguration.Changes) sink);
        pipeline.require(checkpoint -> UnclaimedPosition.refuse(sink, checkpoint, stateFolder));
        closed.put(
                sink.name(),
                pipeline.succeed(closed.getOrDefault(sink.name(), CompletableFuture.completedFuture(null))));
        return new Running(sink, pipeline);
    }

    private StateFolder state() {
        if (state == null) {
            state = StateFolder.lock(stateFolder);
        }
        return state;
    }

    private ChangePipeline pipeline(SinkConfiguration.Changes sink) {
        StateFolder folder = state();
        Selection selection = sink.selection().apply(folder.spillFolder(sink.name()));
        ChangeInput origin = new ChangeInput.Server(
                source,
                sink.servers(),
                selection,
                sink.rules(),
                sink.start(),
                untilCaughtUp,
                StateFolder.snapshotRequests(stateFolder, sink.name()));
        return new ChangePipeline(
                sink.label(), origin, sink.sink(), () -> folder.openCheckpoint(sink.name()), sink.limits());
    }

    private void logFailure(String sink, RuntimeException failure) {
        if (failure instanceof TailraceException) {
            LOG.error("event=sink_failed sink={} error=\"{}\"", sink, wording.apply(failure.getMessage()));
        } else {
            LOG.error("event=sink_failed sink={} error=\"A fault in Tailrace or a plugin.\"", sink, failure);
        }
    }
}
