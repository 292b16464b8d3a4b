package dev.tailrace.source.core.snapshot;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The rows of one SELECT, written on one thread and then read on another: the first in memory, the rest in a file. */
final class RowSpool implements AutoCloseable {
    private static final int MEMORY_BYTES = 2 << 20;
    private static final int BUFFER_SIZE = 64 << 10;

    private final Path folder;
    private final Deque<byte[]> first = new ArrayDeque<>();
    private long firstBytes;
    private long inFile;
    private volatile @Nullable FileChannel file;
    private @Nullable DataOutputStream out;
    private @Nullable DataInputStream in;

    RowSpool(Path folder) {
        this.folder = folder;
    }

    void add(byte[] row) {
        if (firstBytes < MEMORY_BYTES) {
            first.add(row);
            firstBytes += row.length + Chunk.ROW_OVERHEAD;
            return;
        }
        try {
            if (out == null) {
                Files.createDirectories(folder);
                file = FileChannel.open(
                        Files.createTempFile(folder, "tailrace-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
                out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_SIZE));
            }
            out.writeInt(row.length);
            out.write(row);
            inFile++;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** How many rows are yet to be taken. */
    long count() {
        return first.size() + inFile;
    }

    byte[] take() {
        if (!first.isEmpty()) {
            return first.remove();
        }
        try {
            if (in == null) {
                requireNonNull(out).flush();
                in = new DataInputStream(new BufferedInputStream(
                        Channels.newInputStream(requireNonNull(file).position(0)), BUFFER_SIZE));
            }
            byte[] row = new byte[in.readInt()];
            in.readFully(row);
            inFile--;
            return row;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        FileChannel open = file;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private TailraceException failure(IOException cause) {
        return new TailraceException(
                "A table without a key cannot wait in " + folder + " (" + cause
                        + "). Make that folder writable, with room for the whole table.",
                cause);
    }
}
