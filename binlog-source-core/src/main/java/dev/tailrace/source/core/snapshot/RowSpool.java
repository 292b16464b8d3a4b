package dev.tailrace.source.core.snapshot;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.source.SpillFolder;
import dev.tailrace.format.transaction.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one SELECT, written on one thread and then read on another: the first in memory, the rest in a file. */
final class RowSpool implements AutoCloseable {
    private static final int MEMORY_BYTES = 2 << 20;

    private final SpillFolder folder;
    private final Deque<byte[]> first = new ArrayDeque<>();
    private long firstBytes;
    private long inFile;
    private @Nullable SpillFile file;
    private @Nullable Supplier<byte[]> rest;

    RowSpool(SpillFolder folder) {
        this.folder = folder;
    }

    void add(byte[] row) {
        if (firstBytes < MEMORY_BYTES) {
            first.add(row);
            firstBytes += row.length + Chunk.ROW_OVERHEAD;
            return;
        }
        if (file == null) {
            file = new SpillFile(folder, "A table that is copied whole");
        }
        file.append(row, 0, row.length);
        inFile++;
    }

    /** How many rows are yet to be taken. */
    long count() {
        return first.size() + inFile;
    }

    byte[] take() {
        if (!first.isEmpty()) {
            return first.remove();
        }
        if (rest == null) {
            rest = requireNonNull(file).read();
        }
        inFile--;
        return rest.get();
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
