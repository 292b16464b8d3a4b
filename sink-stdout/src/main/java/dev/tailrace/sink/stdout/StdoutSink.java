package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ForkJoinPool;

/** Prints each change as a line. A batch is acknowledged once it is written: what a reader then keeps is unknown. */
final class StdoutSink implements ChangeSink {
    /** Two sinks that share the descriptor take turns, so that their lines stay whole. */
    private static final Object TURN = new Object();

    private static final int MAX_THREADS = 4;
    private static final int MAX_SLICES = 16;
    private static final int MIN_EVENTS_PER_SLICE = 32;
    private static final int SLICE_BYTES = 512 << 10;

    private final StandardOutput output;
    private final Printer printer;
    private final List<Printer> helpers = new ArrayList<>();
    private final List<ByteBuffer> buffers = new ArrayList<>();

    StdoutSink(JsonFormat format, StandardOutput output) {
        this(format, output, Runtime.getRuntime().availableProcessors());
    }

    StdoutSink(JsonFormat format, StandardOutput output, int cores) {
        this.output = output;
        printer = new Printer(format, output);
        while (helpers.size() < Math.min(cores, MAX_THREADS) - 1) {
            helpers.add(new Printer(format, output));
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
        for (Printer helper : helpers) {
            ForkJoinPool.commonPool().execute(() -> {
                // With more than one helper, its turn at the last batch may not be over.
                synchronized (helper) {
                    batch.help(helper);
                }
            });
        }
        try {
            batch.print(printer, output);
        } catch (IOException | RuntimeException e) {
            buffers.clear(); // Helpers may still be filling them.
            throw e;
        }
    }
}
