package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.json.JsonFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The engine's thread encodes a batch while another sends those before it. The sink never waits to retry: it fails, the
 * engine pauses and writes the same batches again, and they go on from where they were.
 */
final class HttpSink implements SyncingSink {
    private static final int MOST_LANES = 64;

    /** With only two, encoding often waited for an answer, and a catch-up took 5% longer. */
    private static final int BATCHES_IN_FLIGHT = 4;

    /** A stop waits for every batch in flight, so a receiver that takes longer over one gets only two. */
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Endpoint endpoint;
    private final JsonFormat format;
    private final Framing framing;
    private final BodyLimits limits;
    private final Refusals refusals;
    private final KeepAlive keepAlive;
    private final Lanes lanes;
    private final Lock lanesInUse = new ReentrantLock();
    private final ExecutorService sender;
    private final ExecutorService otherLanes;
    private final ScheduledThreadPoolExecutor timer;

    /** Finished ones stay too, because the engine may have given up waiting just before. */
    private final Deque<PendingBatch> latest = new ArrayDeque<>();

    /** A batch that the lanes have begun. */
    private @Nullable PendingBatch unfinished;

    private volatile boolean quick;

    HttpSink(String name, Settings settings) {
        endpoint = Endpoint.from(settings);
        format = JsonFormat.from(settings);
        framing = settings.choice("body", Framing.class).orElse(Framing.LINES);
        limits = new BodyLimits(name, framing, settings);
        refusals = new Refusals(name, endpoint, settings);
        keepAlive = new KeepAlive(name);

        ThreadFactory threads = Daemons.named("tailrace-" + name + "-http");
        sender = Executors.newSingleThreadExecutor(threads);
        otherLanes = Executors.newCachedThreadPool(threads);
        timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);

        Requests requests = new Requests(name, endpoint, framing, settings);
        long parallel = settings.integer("parallel-requests", 1, MOST_LANES).orElse(1L);
        List<Lane> each = new ArrayList<>();
        while (each.size() < parallel) {
            each.add(new Lane(
                    new Connection(endpoint, keepAlive, timer),
                    endpoint,
                    requests,
                    limits,
                    refusals,
                    () -> new Encoder(format, framing)));
        }
        lanes = new Lanes(each, limits, otherLanes);
    }

    /** Sends no request, because a receiver may act on any. */
    @Override
    public void check() {
        refusals.check();
        try (Connection trial = new Connection(endpoint, keepAlive, timer)) {
            trial.open();
        }
    }

    @Override
    public boolean needsKeys() {
        return false;
    }

    @Override
    public boolean takesSnapshotMarkers() {
        return format.hasSnapshotMarkers();
    }

    @Override
    public Extras extras() {
        return format.extras();
    }

    @Override
    public int maxBatchesInFlight() {
        return quick ? BATCHES_IN_FLIGHT : 2;
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        PendingBatch pending = pending(batch);
        return CompletableFuture.runAsync(() -> send(pending), sender);
    }

    /** The next request would reveal a surplus that came late, but there may be none before the checkpoint moves. */
    @Override
    public void sync() {
        if (lanesInUse.tryLock()) {
            try {
                if (unfinished == null) {
                    lanes.resendAmbiguous();
                }
            } finally {
                lanesInUse.unlock();
            }
        }
        if (lanes.areRepeating()) {
            throw new TransientException(
                    "A request whose answer was ambiguous has yet to reach " + endpoint + " again.");
        }
    }

    @Override
    public void close() {
        sender.shutdownNow();
        otherLanes.shutdownNow();
        timer.shutdownNow();
        lanes.close();
    }

    private PendingBatch pending(Batch batch) {
        for (PendingBatch known : latest) {
            if (known.is(batch)) {
                return known;
            }
        }
        // The engine sends a new batch only once the oldest is acknowledged, so that one's buffer is free.
        Encoder encoder = latest.size() < BATCHES_IN_FLIGHT
                ? new Encoder(format, framing)
                : latest.remove().encoder();
        latest.add(new PendingBatch(batch, encoder, limits));
        return latest.getLast();
    }

    private void send(PendingBatch batch) {
        lanesInUse.lock();
        try {
            sendInTurn(batch);
        } finally {
            lanesInUse.unlock();
        }
    }

    private void sendInTurn(PendingBatch batch) {
        if (batch.isFinished()) {
            return;
        }
        if (unfinished != null && !unfinished.equals(batch)) {
            throw new TransientException("An earlier batch has yet to reach " + endpoint + ".");
        }
        unfinished = batch;
        long start = System.nanoTime();
        lanes.send(batch);
        quick = System.nanoTime() - start < QUICK_NANOS;
        unfinished = null;
    }
}
