package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.SyncingSink;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Prints each change as a line. A batch is acknowledged once it is written. A regular file is synced before each
 * checkpoint; what the reader of a pipe keeps is unknown.
 */
final class StdoutSink implements SyncingSink {
    /** Two sinks that share the descriptor take turns, so that their lines stay whole. */
    private static final Object TURN = new Object();

    private static final int MAX_THREADS = 4;
    private static final int MAX_SLICES = 16;
    private static final int MIN_EVENTS_PER_SLICE = 32;
    private static final int SLICE_BYTES = 512 << 10;

    private final StandardOutput output;
    private final Printer printer;
    private final List<Helper> helpers = new ArrayList<>();
    private final List<ByteBuffer> buffers = new ArrayList<>();

    /** It has a thread of its own, because a plugin may keep the common pool busy. */
    private record Helper(Printer printer, ExecutorService thread) {}

    StdoutSink(JsonFormat format, StandardOutput output) {
        this(format, output, Runtime.getRuntime().availableProcessors());
    }

    StdoutSink(JsonFormat format, StandardOutput output, int cores) {
        this.output = output;
        printer = new Printer(format, output);
        while (helpers.size() < Math.min(cores, MAX_THREADS) - 1) {
            helpers.add(new Helper(
                    new Printer(format, output),
                    Executors.newSingleThreadExecutor(Daemons.named("tailrace-stdout-encode"))));
        }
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

    @Override
    public CompletionStage<?> write(Batch batch) {
        synchronized (TURN) {
            try {
                printShared(batch.events());
            } catch (IOException e) {
                throw output.explain(e);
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
        helpers.forEach(helper -> helper.thread.shutdown());
    }

    /** Encoding is the slowest step of a catch-up, so a large batch is shared among the cores. */
    private void printShared(List<ChangeEvent> events) throws IOException {
        int slices = Math.min(MAX_SLICES, events.size() / MIN_EVENTS_PER_SLICE);
        if (slices < 2 || helpers.isEmpty()) {
            printer.print(events);
            return;
        }
        while (buffers.size() < slices) {
            // Direct, because the JDK would copy an array to such a buffer anyway.
            buffers.add(ByteBuffer.allocateDirect(SLICE_BYTES));
        }
        SharedBatch batch = new SharedBatch(events, buffers.subList(0, slices));
        helpers.forEach(helper -> helper.thread.execute(() -> batch.draftUntil(() -> false, helper.printer)));
        try {
            batch.print(printer, output);
        } catch (IOException | RuntimeException | Error e) {
            buffers.clear(); // Helpers may still be filling them.
            throw e;
        }
    }
}
