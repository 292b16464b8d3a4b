package dev.tailrace.engine.verify;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sightings in their order, shared out among buckets by a part of their hash. One thread at a time uses a bucket. */
final class SightingSpool implements AutoCloseable {
    private static final int BITS = 6;
    static final int BUCKETS = 1 << BITS;

    /** The hash's other bits are left to the table in which a bucket is joined. */
    static final int DEEPEST = 3;

    private static final int BLOCK_BYTES = 32 << 10;

    private final Path folder;
    private final int depth;
    private final Bucket[] buckets = new Bucket[BUCKETS];

    /** @param depth how often its sightings have been shared out before */
    SightingSpool(Path folder, int depth) {
        this.folder = folder;
        this.depth = depth;
        Arrays.setAll(buckets, any -> new Bucket());
    }

    int depth() {
        return depth;
    }

    void add(Sighting sighting) {
        try {
            buckets[(sighting.hashCode() << (BITS * depth)) >>> (Integer.SIZE - BITS)].add(sighting.bytes());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    long bytesIn(int bucket) {
        return buckets[bucket].written + buckets[bucket].block.position();
    }

    /** Hands over a bucket's sightings, and frees their room. */
    void drain(int bucket, Consumer<Sighting> sightings) {
        try {
            buckets[bucket].drain(sightings);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Deletes the spool's files. */
    @Override
    public void close() {
        try {
            for (Bucket bucket : buckets) {
                bucket.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private TailraceException failure(IOException cause) {
        return new TailraceException(
                "The rows' checksums cannot wait in " + folder + " (" + cause
                        + "). Make room there, or choose another folder with --temp-dir.",
                cause);
    }

    /** Full blocks lie in a file, each behind its length, which loses its name as it is opened. */
    private final class Bucket {
        private ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
        private @Nullable FileChannel file;
        private long written;

        void add(byte[] sighting) throws IOException {
            int size = Integer.BYTES + sighting.length;
            if (block.remaining() < size) {
                flush();
                block = block.capacity() < size ? ByteBuffer.allocate(size) : block;
            }
            block.putInt(sighting.length).put(sighting);
        }

        private void flush() throws IOException {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile(folder, "tailrace-", ".verify"), READ, WRITE, DELETE_ON_CLOSE);
            }
            ByteBuffer[] parts = {ByteBuffer.allocate(Integer.BYTES).putInt(0, block.position()), block.flip()};
            do {
                written += file.write(parts);
            } while (parts[0].hasRemaining() || block.hasRemaining());
            block.clear();
        }

        void drain(Consumer<Sighting> sightings) throws IOException {
            for (long at = 0; at < written; ) {
                int length = read(at, Integer.BYTES).getInt();
                split(read(at + Integer.BYTES, length), sightings);
                at += Integer.BYTES + length;
            }
            split(block.flip(), sightings);
            close();
        }

        private ByteBuffer read(long at, int length) throws IOException {
            ByteBuffer bytes = ByteBuffer.allocate(length);
            while (bytes.hasRemaining()) {
                if (requireNonNull(file).read(bytes, at + bytes.position()) < 0) {
                    throw new EOFException();
                }
            }
            return bytes.flip();
        }

        private static void split(ByteBuffer block, Consumer<Sighting> sightings) {
            while (block.hasRemaining()) {
                byte[] bytes = new byte[block.getInt()];
                block.get(bytes);
                sightings.accept(new Sighting(bytes));
            }
        }

        void close() throws IOException {
            if (file != null) {
                file.close();
            }
        }
    }
}
