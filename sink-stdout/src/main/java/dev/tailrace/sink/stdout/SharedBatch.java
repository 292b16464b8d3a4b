package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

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

    /** For a helper's thread. */
    void help(Printer printer) {
        boolean more = true;
        while (more) {
            more = draftNext(printer);
        }
    }

    void print(Printer printer, StandardOutput output) throws IOException {
        for (int i = 0; i < slices.size(); i++) {
            Slice slice = slices.get(i);
            int drafted = 0;
            if (!taken.compareAndSet(i, i + 1)) {
                drafted = await(slice, printer);
                output.write(slice.lines);
            }
            printer.print(slice.events.subList(drafted, slice.events.size()));
        }
    }

    private int await(Slice slice, Printer printer) {
        boolean more = true;
        while (more && !slice.drafted.isDone()) {
            more = draftNext(printer);
        }
        return slice.drafted.join();
    }

    private boolean draftNext(Printer printer) {
        int next = taken.getAndIncrement();
        if (next >= slices.size()) {
            return false;
        }
        Slice slice = slices.get(next);
        try {
            slice.drafted.complete(printer.draft(slice.events, slice.lines));
        } catch (RuntimeException | Error e) {
            slice.drafted.completeExceptionally(e);
        }
        return true;
    }
}
