package dev.tailrace.format.transaction;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.format.event.Event;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Events waiting on disk: all are appended, then read any number of times. On Unix the file loses its name as it is
 * opened, so only a crash at that very moment leaves it behind, empty.
 */
final class SpillFile implements AutoCloseable {
    private static final int BUFFER_SIZE = 64 << 10;

    private final Path folder;
    private final FileChannel file;
    private final DataOutputStream out;
    private long count;

    SpillFile(Path folder) {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
            file = FileChannel.open(Files.createTempFile(folder, "tailrace-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_SIZE));
    }

    void append(Event event) {
        try {
            EventRecords.write(event, out);
            count++;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** From the first event on. Closing the stream would delete the file. */
    InputStream openRecords() {
        try {
            out.flush();
            return new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_SIZE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void forEach(Consumer<Event> consumer) {
        try {
            EventRecords.read(new DataInputStream(openRecords()), count, consumer);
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
                "A large transaction cannot wait for its commit in " + folder + " (" + cause
                        + "). Make that folder writable, with room for the whole transaction.",
                cause);
    }
}
