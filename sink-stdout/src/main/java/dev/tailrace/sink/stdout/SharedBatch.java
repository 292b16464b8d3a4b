package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * A batch that several threads encode, slice by slice. Each takes the next slice when it is free, so a thread that
 * loses its core, or waits for a pipe, holds up no other. Only the sink's thread writes, and in order.
 */
final class SharedBatch {
    /** @param drafted how many of the events are in the lines */
    private record Slice(List<ChangeEvent> events, ByteBuffer lines, CompletableFuture<Integer> drafted) {}

    private final List<Slice> slices = new ArrayList<>();
    private final AtomicInteger taken = new AtomicInteger();

    /** @param buffers one for each slice */
    SharedBatch(List<ChangeEvent> events, List<ByteBuffer> buffers) {
        long size = events.size();
        int count = buffers.size();
        for (int i = 0; i < count; i++) {
            List<ChangeEvent> part = events.subList((int) (size * i / count), (int) (size * (i + 1) / count));
            slices.add(new Slice(part, buffers.get(i), new CompletableFuture<>()));
        }
    }

    /** For the sink's thread. */
    void print(Printer printer, StandardOutput output) throws IOException {
        for (int i = 0; i < slices.size(); i++) {
            Slice slice = slices.get(i);
            int drafted = 0;
            if (!taken.compareAndSet(i, i + 1)) {
                draftUntil(slice.drafted::isDone, printer);
                drafted = slice.drafted.join();
                output.write(slice.lines);
            }
            printer.print(slice.events.subList(drafted, slice.events.size()));
        }
    }

    /** For any thread, with a printer of its own. It also returns once every slice is taken. */
    void draftUntil(BooleanSupplier enough, Printer printer) {
        while (!enough.getAsBoolean()) {
            int next = taken.getAndIncrement();
            if (next >= slices.size()) {
                return;
            }
            Slice slice = slices.get(next);
            try {
                slice.drafted.complete(printer.draft(slice.events, slice.lines));
            } catch (RuntimeException | Error e) {
                slice.drafted.completeExceptionally(e);
            }
        }
    }
}
