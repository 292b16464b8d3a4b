package dev.tailrace.sql.undo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.sql.SqlBuffer;
import dev.tailrace.sql.script.Literals;
import dev.tailrace.sql.script.RowEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows' literals in a temporary file, and gives them back last first. The file is a run of blocks, each followed
 * by its length. A record is its literals, their lengths, which images it has, and its table's number, so that it too
 * can be read from its end. For one thread.
 */
final class RowSpool implements AutoCloseable {
    private static final int BLOCK = 256 << 10;
    private static final int LONG_LENGTH = 0xFF;
    private static final int HEADING = 0;
    private static final int BEFORE = 1;
    private static final int AFTER = 2;

    /** The images are valid only during the call. */
    interface Reader {
        /** The rows that follow are of this transaction. */
        default void heading(String text) {}

        void row(Trail table, Literals before, Literals after);
    }

    private final Path folder;
    private final SqlBuffer block = new SqlBuffer();
    private final RowEncoder encoder = new RowEncoder(block);
    private final Literals before = new Literals();
    private final Literals after = new Literals();
    private final ExecutorService writer = Executors.newSingleThreadExecutor(Daemons.named("tailrace-undo-spool"));
    private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
    private @Nullable FileChannel file;
    private long fileLength;

    // Where reading has got to.
    private ByteBuffer reading = ByteBuffer.allocate(0);
    private int at;
    private int[] lengths = {};

    RowSpool(Path folder) {
        this.folder = folder;
    }

    /** Returns false, and keeps nothing, if an image lacks a column that the table's trail needs. */
    boolean add(Trail table, RowChange change) {
        int start = block.length();
        try {
            encoder.encode(change, before, after);
        } catch (DecodeException e) {
            block.cutTo(start);
            throw e;
        }
        if (!table.isWhole(before) || !table.isWhole(after)) {
            block.cutTo(start);
            return false;
        }
        table.count(change.type(), before, after);
        putLengths(before);
        putLengths(after);
        putNumber(table.number());
        block.put((before.count() > 0 ? BEFORE : 0) | (after.count() > 0 ? AFTER : 0));
        if (block.length() >= BLOCK) {
            writeBlock();
        }
        return true;
    }

    /** Follows the transaction's rows. */
    void addHeading(String text) {
        int start = block.length();
        putNumber(block.put(text).length() - start);
        block.put(HEADING);
    }

    private void putLengths(Literals image) {
        for (int i = 0; i < image.count(); i++) {
            putNumber(image.length(i));
        }
    }

    private void putNumber(int number) {
        if (number >= LONG_LENGTH) {
            block.putInt(number);
        }
        block.put(Math.min(number, LONG_LENGTH));
    }

    /** The kernel takes the block on another thread, while the next is encoded. */
    private void writeBlock() {
        byte[] bytes = block.putInt(block.length()).toArray();
        block.cutTo(0);
        Failures.await(written);
        written = CompletableFuture.runAsync(() -> append(bytes), writer);
    }

    private void append(byte[] bytes) {
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile(folder, "tailrace-", ".undo"), READ, WRITE, DELETE_ON_CLOSE);
            }
            // In pieces, since the JDK copies each into native memory.
            for (int done = 0; done < bytes.length; ) {
                done += file.write(ByteBuffer.wrap(bytes, done, Math.min(2 * BLOCK, bytes.length - done)));
            }
        } catch (IOException e) {
            throw failure(e);
        }
        fileLength += bytes.length;
    }

    /** @param tables by their numbers */
    void readBackwards(List<Trail> tables, Reader reader) {
        Failures.await(written);
        reading = ByteBuffer.wrap(block.array());
        readRecords(block.length(), tables, reader);
        reading = ByteBuffer.allocate(2 * BLOCK);
        for (long end = fileLength; end > 0; ) {
            fill(end - Integer.BYTES, Integer.BYTES);
            int length = reading.getInt(0);
            end -= Integer.BYTES + length;
            fill(end, length);
            readRecords(length, tables, reader);
        }
    }

    private void fill(long position, int length) {
        if (reading.capacity() < length) {
            reading = ByteBuffer.allocate(length);
        }
        try {
            for (reading.clear(); reading.position() < length; ) {
                reading.limit(reading.position() + Math.min(2 * BLOCK, length - reading.position()));
                if (requireNonNull(file).read(reading, position + reading.position()) < 0) {
                    throw new IOException("it is shorter than what was written");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void readRecords(int end, List<Trail> tables, Reader reader) {
        byte[] bytes = reading.array();
        before.placeIn(bytes);
        after.placeIn(bytes);
        for (at = end; at > 0; ) {
            int kind = bytes[--at];
            int number = takeNumber(bytes);
            if (kind == HEADING) {
                at -= number;
                reader.heading(new String(bytes, at, number, UTF_8));
            } else {
                Trail table = tables.get(number);
                int columns = table.logged().columns().size();
                readImages(bytes, (kind & BEFORE) == 0 ? 0 : columns, (kind & AFTER) == 0 ? 0 : columns);
                reader.row(table, before, after);
            }
        }
    }

    private void readImages(byte[] bytes, int inBefore, int inAfter) {
        if (lengths.length < inBefore + inAfter) {
            lengths = new int[inBefore + inAfter];
        }
        int total = 0;
        for (int i = inBefore + inAfter - 1; i >= 0; i--) {
            lengths[i] = takeNumber(bytes);
            total += lengths[i];
        }
        at -= total;
        lay(after, lay(before, at, 0, inBefore), inBefore, inAfter);
    }

    /** Returns where the image ends. */
    private int lay(Literals image, int start, int firstLength, int columns) {
        image.begin(start, columns);
        int end = start;
        for (int i = 0; i < columns; i++) {
            end += lengths[firstLength + i];
            image.endColumn(i, end);
        }
        return end;
    }

    private int takeNumber(byte[] bytes) {
        int number = bytes[--at] & 0xFF;
        if (number < LONG_LENGTH) {
            return number;
        }
        at -= Integer.BYTES;
        return reading.getInt(at);
    }

    private TailraceException failure(IOException e) {
        return new TailraceException(
                "Cannot keep the rows in a temporary file in " + folder + ": " + e.getMessage()
                        + ". Name a folder with room for them in --temp-dir.",
                e);
    }

    @Override
    public void close() {
        writer.shutdown();
        written.exceptionally(reported -> null).join();
        try (FileChannel ended = file) {
            file = null;
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
