package dev.tailrace.engine;

import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.DestinationClosedException;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.RetryPolicy;
import dev.tailrace.engine.pipeline.Sources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's committed changes, in order. One thread takes them; any thread may close.
 *
 * <p>Asking for an event vouches for all that were taken before it. With a state folder, the next follower starts at
 * or somewhat before the first event that was not vouched for: it may repeat, and never skips.
 */
public final class ChangeFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeFollower.class);
    private static final String NAME = "embedded";

    private final FollowerSink sink;
    private final ChangePipeline pipeline;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final @Nullable Monitor monitor;

    private ChangeFollower(Builder builder, Source source, @Nullable StateFolder state) {
        sink = new FollowerSink(builder.takesMarkers);
        Selection selection =
                builder.selector.toSelection(state == null ? null : state.spillFolder(NAME), builder.snapshots());
        pipeline = new ChangePipeline(
                NAME,
                new ChangeInput.Server(
                        source,
                        builder.servers,
                        selection,
                        builder.selector.toRules(),
                        builder.start,
                        builder.untilCaughtUp,
                        SnapshotRequests.NONE),
                sink,
                () -> state == null ? CheckpointStore.NONE : state.openCheckpoint(NAME),
                builder.limits());
        monitor = builder.metrics == null ? null : new Monitor(builder.metrics, source);
        if (monitor != null) {
            monitor.watch(pipeline.meter(), NAME, sink, builder.servers.members());
        }
    }

    public static Builder of(String host, int port, Login login, TlsSettings tls) {
        return of(ServerSettings.of(host, port, login, tls));
    }

    public static Builder of(ServerSettings server) {
        return of(ServerGroup.of(server));
    }

    /** Follows whichever member of the group can carry on. */
    public static Builder of(ServerGroup servers) {
        return new Builder(servers);
    }

    /**
     * Waits for the next event.
     *
     * @return null once the follower is closed or has caught up as asked
     * @throws TailraceException if the stream failed for good, once all the events before the fault are taken
     */
    public @Nullable ChangeEvent take() throws InterruptedException {
        return sink.poll(Long.MAX_VALUE);
    }

    /** Like {@link #take}, but also null if nothing came in time. {@link #hasEnded} tells which. */
    public @Nullable ChangeEvent poll(Duration timeout) throws InterruptedException {
        return sink.poll(TimeUnit.NANOSECONDS.convert(timeout));
    }

    public boolean hasEnded() {
        return sink.hasEnded();
    }

    /** The events that {@link #take} would give, for one thread. An interrupt ends the stream, and stays set. */
    public Stream<ChangeEvent> stream() {
        return Stream.generate(this::takeUnlessInterrupted)
                .takeWhile(Objects::nonNull)
                .onClose(this::close);
    }

    /** Makes {@link #take} return at once, and returns when the checkpoint is stored. */
    @Override
    public void close() {
        sink.end(null);
        pipeline.stop();
        ended.join();
    }

    private @Nullable ChangeEvent takeUnlessInterrupted() {
        try {
            return take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    private void start(@Nullable StateFolder state, boolean waitsForServer) {
        Daemons.start("tailrace-" + NAME, () -> run(state));
        CompletableFuture<TransientException> down =
                waitsForServer ? new CompletableFuture<>() : pipeline.linkFailure();
        try {
            CompletableFuture.anyOf(pipeline.started(), ended, down).get();
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new TailraceException("Interrupted while waiting for the server.", e);
        } catch (ExecutionException e) {
            throw new IllegalStateException("None of them fails", e);
        }
        if (pipeline.started().isDone()) {
            return;
        }
        if (down.isDone()) {
            close();
            throw down.join();
        }
        sink.throwIfFailed();
    }

    private void run(@Nullable StateFolder state) {
        try (state;
                monitor) {
            pipeline.run();
        } catch (DestinationClosedException e) {
            sink.end(null);
        } catch (RuntimeException | Error e) {
            if (!sink.end(Failures.unchecked(e))) {
                LOG.warn("event=close_failed sink={} error=\"{}\"", NAME, e.getMessage());
            }
        } finally {
            sink.end(null);
            ended.complete(null);
        }
    }

    /** What to follow. Only the server is required. */
    public static final class Builder {
        private final ServerGroup servers;
        private ChangeSelector selector = ChangeSelector.tables();
        private Start start = new Start.Latest();
        private @Nullable Path stateFolder;
        private boolean untilCaughtUp;
        private boolean waitsForServer;
        private boolean takesMarkers;
        private int snapshotThreads = SnapshotOptions.DEFAULT.threads();
        private long snapshotRowsPerSecond = SnapshotOptions.UNLIMITED;
        private long snapshotBytesPerSecond = SnapshotOptions.UNLIMITED;
        private boolean snapshotWhenStale;
        private boolean snapshotWhenPurged;
        private long maxQueuedBytes = Limits.DEFAULT.maxBytesInFlight();
        private long maxReconnects = RetryPolicy.UNLIMITED;
        private @Nullable MetricRegistry metrics;

        private Builder(ServerGroup servers) {
            this.servers = servers;
        }

        public Builder select(ChangeSelector changes) {
            selector = changes;
            return this;
        }

        /** Where to begin if there is no checkpoint. The default is the next transaction to commit. */
        public Builder start(Start from) {
            start = from;
            return this;
        }

        /** Gives a {@link SnapshotMarker} before and after each table's copy. */
        public Builder snapshotMarkers() {
            takesMarkers = true;
            return this;
        }

        /** How many of a snapshot's SELECTs may run at once. The default depends on the number of cores. */
        public Builder snapshotThreads(int threads) {
            snapshotThreads = (int) atLeast(1, threads, "snapshotThreads");
            return this;
        }

        /** Limits how fast a snapshot selects rows, to spare a busy server. */
        public Builder snapshotRowsPerSecond(long rows) {
            snapshotRowsPerSecond = atLeast(1, rows, "snapshotRowsPerSecond");
            return this;
        }

        /** As {@link #snapshotRowsPerSecond}, in bytes. */
        public Builder snapshotBytesPerSecond(long bytes) {
            snapshotBytesPerSecond = atLeast(1, bytes, "snapshotBytesPerSecond");
            return this;
        }

        /** Copies a table again once its rows have changed without row events. */
        public Builder snapshotWhenStale() {
            snapshotWhenStale = true;
            return this;
        }

        /** Starts over with a snapshot if the server has purged a part of its log that is still needed. */
        public Builder snapshotWhenPurged() {
            snapshotWhenPurged = true;
            return this;
        }

        /** Keeps a checkpoint there, from which the next follower resumes. */
        public Builder stateFolder(Path folder) {
            stateFolder = folder;
            return this;
        }

        /** Ends after what was committed when the follower connected. */
        public Builder untilCaughtUp() {
            untilCaughtUp = true;
            return this;
        }

        /** Makes {@link #open} wait for a server that is down, unless {@link #untilCaughtUp} is set too. */
        public Builder waitForServer() {
            waitsForServer = true;
            return this;
        }

        /** Bounds the memory of events that wait to be taken, by default to 4 MiB. One that is larger passes alone. */
        public Builder maxQueuedBytes(long bytes) {
            maxQueuedBytes = atLeast(1, bytes, "maxQueuedBytes");
            return this;
        }

        /** How many attempts in a row to reconnect may fail. The default is no limit. */
        public Builder maxReconnects(int attempts) {
            maxReconnects = atLeast(0, attempts, "maxReconnects");
            return this;
        }

        /** Puts the lag, rows, bytes and other metrics there, under {@code sinks.embedded}. */
        public Builder metrics(MetricRegistry registry) {
            metrics = registry;
            return this;
        }

        /**
         * Returns once the starting position is fixed, so that nothing committed afterwards is missed.
         *
         * @throws TailraceException if there is no checkpoint and the server cannot be followed, or if the thread
         *     is interrupted
         */
        public ChangeFollower open() {
            Source source = Sources.load();
            StateFolder state = stateFolder == null ? null : StateFolder.lock(stateFolder);
            ChangeFollower follower;
            try {
                follower = new ChangeFollower(this, source, state);
            } catch (RuntimeException e) {
                try (state) {
                    throw e;
                }
            }
            follower.start(state, waitsForServer);
            return follower;
        }

        private SnapshotOptions snapshots() {
            return new SnapshotOptions(
                            snapshotThreads, snapshotRowsPerSecond, snapshotBytesPerSecond, snapshotWhenStale, false)
                    .startingOver(snapshotWhenPurged);
        }

        private Limits limits() {
            RetryPolicy reconnect = new RetryPolicy(maxReconnects, RetryPolicy.RECONNECTING.maxDelay());
            return Limits.patient(maxQueuedBytes, reconnect);
        }

        private static long atLeast(long least, long value, String name) {
            if (value < least) {
                throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
            }
            return value;
        }
    }
}
