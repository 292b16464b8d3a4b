package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.domain.thread.ParallelEncoder;
import dev.tailrace.domain.thread.ParallelEncoder.Slice;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Prints each change as a line. A batch is acknowledged once it is written. A regular file is synced before each
 * checkpoint; what the reader of a pipe keeps is unknown.
 */
final class StdoutSink implements SyncingSink {
    /** Two sinks that share the descriptor take turns, so that their lines stay whole. */
    private static final Object TURN = new Object();

    private static final int MAX_THREADS = 4;
    private static final int MAX_PARTS = 16;
    private static final int MIN_EVENTS_PER_PART = 32;
    private static final int SLICE_BYTES = 512 << 10;

    private final JsonFormat format;
    private final StandardOutput output;
    private final int threads;

    @SuppressWarnings("ThreadLocalUsage") // Each sink has a format of its own.
    private final ThreadLocal<Printer> printers;

    private final ParallelEncoder<ChangeEvent> encoder;
    private final Queue<ByteBuffer> freeBuffers = new ConcurrentLinkedQueue<>();

    StdoutSink(JsonFormat format, StandardOutput output) {
        this(format, output, Runtime.getRuntime().availableProcessors());
    }

    StdoutSink(JsonFormat format, StandardOutput output, int cores) {
        this.format = format;
        this.output = output;
        threads = Math.min(cores, MAX_THREADS);
        printers = ThreadLocal.withInitial(() -> new Printer(format, output));
        encoder = new ParallelEncoder<>("tailrace-stdout-encode", Math.max(1, threads - 1), this::encodeSlice);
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
    public void check() {
        output.requireWritable();
    }

    @Override
    public void open() {
        synchronized (TURN) {
            output.endTornLine();
        }
    }

    /** Encoding is the slowest step of a catch-up, so a large batch is shared among the cores. */
    @Override
    public CompletionStage<?> write(Batch batch) {
        List<ChangeEvent> events = batch.events();
        int parts = Math.min(MAX_PARTS, events.size() / MIN_EVENTS_PER_PART);
        synchronized (TURN) {
            if (parts < 2 || threads < 2) {
                print(events);
            } else {
                encoder.encodeAndSend(events, parts);
            }
        }
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void sync() {
        output.sync();
    }

    @Override
    public void close() {
        encoder.close();
        printers.remove();
    }

    private Slice encodeSlice(List<ChangeEvent> events) {
        ByteBuffer free = freeBuffers.poll();
        // Direct, because the JDK would copy an array to such a buffer anyway.
        ByteBuffer lines = free == null ? ByteBuffer.allocateDirect(SLICE_BYTES) : free;
        int length = printers.get().draft(events, lines);
        if (length == 0) {
            // A huge value needs no buffer this way, and the lines before a damaged one still go out.
            freeBuffers.add(lines);
            return new Slice(events.size(), () -> print(events));
        }
        return new Slice(length, () -> print(lines));
    }

    private void print(List<ChangeEvent> events) {
        try {
            printers.get().print(events);
        } catch (IOException e) {
            throw output.explain(e);
        }
    }

    private void print(ByteBuffer lines) {
        try {
            output.write(lines);
            freeBuffers.add(lines);
        } catch (IOException e) {
            throw output.explain(e);
        }
    }
}
