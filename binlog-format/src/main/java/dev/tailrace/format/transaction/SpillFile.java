package dev.tailrace.format.transaction;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.SpillFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records waiting on disk, each behind its length: all are appended, then read any number of times. On Unix the file
 * loses its name as it is opened, so only a crash at that very moment leaves it behind, empty.
 */
public final class SpillFile implements AutoCloseable {
    private static final int BUFFER_SIZE = 64 << 10;

    private final Path folder;
    private final String contents;
    private final FileChannel file;
    private final @Nullable SpillKey key;
    private final DataOutputStream out;

    /** @param contents such as "A large transaction", for the message of a failure */
    public SpillFile(SpillFolder place, String contents) {
        folder = place.path();
        key = place.encrypted() ? new SpillKey() : null;
        this.contents = contents;
        try {
            Files.createDirectories(folder);
            file = FileChannel.open(Files.createTempFile(folder, "tailrace-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        OutputStream raw = Channels.newOutputStream(file);
        out = new DataOutputStream(new BufferedOutputStream(key == null ? raw : key.encrypting(raw), BUFFER_SIZE));
    }

    public void append(byte[] bytes, int start, int length) {
        try {
            EventRecords.write(bytes, start, length, out);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Gives the records from the first on, one for each call. */
    public Supplier<byte[]> read() {
        DataInputStream in = new DataInputStream(openRecords());
        return () -> {
            try {
                byte[] record = new byte[in.readInt()];
                in.readFully(record);
                return record;
            } catch (IOException e) {
                throw failure(e);
            }
        };
    }

    /** From the first record on. Closing the stream would delete the file. */
    InputStream openRecords() {
        try {
            out.flush();
            InputStream raw = new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_SIZE);
            return key == null ? raw : key.decrypting(raw);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private TailraceException failure(IOException cause) {
        return new TailraceException(
                contents + " cannot wait in " + folder + " (" + cause
                        + "). Make that folder writable, with room for all of it.",
                cause);
    }
}
