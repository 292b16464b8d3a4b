package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.BinlogDecoder;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.DecoderRequest;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.Sources;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decodes binlog files from bytes that the caller supplies, with no server: {@link #startFile}, {@link #feed} in chunks
 * of any size, {@link #endFile}, and after each of them {@link #poll} until it gives null. One thread does that; any
 * thread may close.
 *
 * <p>The few bytes of a commit can release millions of events. So the decoder runs on a thread of its own, which
 * pauses while the queue is full. The two threads take turns, and the outcome never depends on timing.
 */
public final class BinlogParser implements AutoCloseable {
    private final Deque<ChangeEvent> queue = new ArrayDeque<>();
    private final long maxQueuedBytes;
    private final BinlogDecoder decoder;
    private final ExecutorService decoding = Executors.newSingleThreadExecutor(Daemons.named("tailrace-parser"));

    private long queuedBytes;
    private boolean busy;
    private boolean closed;
    private @Nullable RuntimeException failure;

    BinlogParser(Source source, ChangeSelector selector, long maxQueuedBytes) {
        this.maxQueuedBytes = maxQueuedBytes;
        this.decoder = source.decoder(new DecoderRequest(selector.toSelection(null), any -> true), new Enqueuer());
    }

    public static BinlogParser open(ChangeSelector selector) {
        return open(selector, Limits.DEFAULT.maxBytesInFlight());
    }

    /** @param maxQueuedBytes bounds the memory of events that wait to be polled */
    public static BinlogParser open(ChangeSelector selector, long maxQueuedBytes) {
        return new BinlogParser(Sources.load(), selector, maxQueuedBytes);
    }

    /** The bytes that follow are the start of a file. Positions and errors carry its name. */
    public void startFile(String name) {
        decode(() -> decoder.startFile(name));
    }

    /**
     * The array stays the caller's.
     *
     * @throws IllegalStateException if the queue is full and was not polled
     */
    public void feed(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        byte[] chunk = Arrays.copyOfRange(bytes, offset, offset + length);
        decode(() -> decoder.accept(chunk, 0, length));
    }

    /** If the file was cut short, the next {@link #poll} says so. */
    public void endFile() {
        decode(decoder::endFile);
    }

    /**
     * The next event, or null if that takes more bytes or the parser is closed.
     *
     * @throws DecodeException for bad bytes, once every whole transaction before them has been polled
     */
    public synchronized @Nullable ChangeEvent poll() {
        if (queue.isEmpty()) {
            queuedBytes = 0;
            notifyAll();
            awaitDecoder();
        }
        if (queue.isEmpty() && failure != null && !closed) {
            throw failure;
        }
        return queue.poll();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            queue.clear();
            notifyAll();
            decoding.execute(decoder::close);
            decoding.shutdown();
        }
    }

    private synchronized void decode(Runnable step) {
        if (closed || failure != null) {
            return;
        }
        if (busy) {
            throw new IllegalStateException(
                    "The queue is full. Poll until there is no event before giving more input.");
        }
        busy = true;
        decoding.execute(() -> runStep(step));
        awaitDecoder();
    }

    private void runStep(Runnable step) {
        try {
            step.run();
            finishStep(null);
        } catch (RuntimeException | Error e) {
            finishStep(Failures.unchecked(e));
        }
    }

    private synchronized void finishStep(@Nullable RuntimeException outcome) {
        failure = outcome;
        busy = false;
        notifyAll();
    }

    private synchronized void enqueue(ChangeEvent event, int size) {
        queue.add(event);
        queuedBytes += size;
        if (isFull()) {
            notifyAll();
            awaitWhile(this::isFull);
        }
        if (closed) {
            queue.clear();
            throw new CancellationException();
        }
    }

    private void awaitDecoder() {
        awaitWhile(() -> busy && !isFull());
    }

    private boolean isFull() {
        return queuedBytes > Math.max(maxQueuedBytes, 0);
    }

    // Each wait lasts only as long as some decoding, so an interrupt is kept for the caller rather than acted on.
    private void awaitWhile(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!closed && condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Enqueuer implements ChangeListener {
        @Override
        public void onChange(ChangeEvent event, int size) {
            enqueue(event, size);
        }

        @Override
        public void onCheckpointEntry(CheckpointEntry entry) {}

        @Override
        public void onPosition(Position position) {}

        @Override
        public void onIdle() {}
    }
}
