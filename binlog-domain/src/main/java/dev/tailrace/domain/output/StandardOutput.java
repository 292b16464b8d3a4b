package dev.tailrace.domain.output;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.DestinationClosedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The descriptor of standard output, without {@link System#out}, which would hide errors. */
public final class StandardOutput extends OutputStream {
    private static final int FILE_TYPE = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;
    private static final long FULL_PIPE_PAUSE_NANOS = 200_000;

    /** The JDK copies each write to native memory that it keeps, so a huge value goes out in slices. */
    private static final int MAX_WRITE = 1 << 20;

    private final Supplier<WritableByteChannel> channels;
    private volatile WritableByteChannel channel;
    private final Path path;
    private boolean folderSynced;

    /** @param path leads to whatever the channel writes to */
    public StandardOutput(WritableByteChannel channel, Path path) {
        this(() -> channel, path);
    }

    /** @param channels gives another once an interrupt has closed the last */
    public StandardOutput(Supplier<WritableByteChannel> channels, Path path) {
        this.channels = channels;
        this.channel = channels.get();
        this.path = path;
    }

    public static StandardOutput ofProcess() {
        return new StandardOutput(StandardOutput::newChannel, Path.of("/dev/stdout"));
    }

    /** An interrupt closes a channel, and that must not close the descriptor, which other sinks go on using. */
    private static WritableByteChannel newChannel() {
        return new FileOutputStream(FileDescriptor.out) {
            @Override
            public void close() {}
        }.getChannel();
    }

    /** Where descriptors are links, as on Linux, a link's mode tells how its descriptor was opened. */
    public void requireWritable() {
        try {
            if (!Files.getPosixFilePermissions(Files.readSymbolicLink(path), LinkOption.NOFOLLOW_LINKS)
                    .contains(PosixFilePermission.OWNER_WRITE)) {
                throw new TailraceException(
                        "Standard output is not open for writing. Redirect it to a file or a pipe.");
            }
        } catch (IOException | UnsupportedOperationException e) {
            // Elsewhere only the first write can tell.
        }
    }

    /** When appending to a file that a crash left in mid-line, starts a new line. */
    public void endTornLine() {
        try {
            if (Files.isRegularFile(path) && Files.size(path) > 0 && !endsWithNewline()) {
                write('\n');
            }
        } catch (IOException e) {
            throw explain(e);
        }
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += MAX_WRITE) {
            write(ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, MAX_WRITE)));
        }
    }

    /** It outlasts an interrupt, or the next sink's line would continue a torn one. */
    public void write(ByteBuffer bytes) throws IOException {
        boolean interrupted = false;
        try {
            while (bytes.hasRemaining()) {
                try {
                    // A parent such as Node.js may have made the pipe non-blocking.
                    if (channel.write(bytes) == 0) {
                        LockSupport.parkNanos(FULL_PIPE_PAUSE_NANOS);
                    }
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                    channel = channels.get();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Puts all that was written on the disk, if this is a regular file. Another thread may write meanwhile. */
    public void sync() {
        if (!(channel instanceof FileChannel file) || !Files.isRegularFile(path)) {
            return;
        }
        try {
            file.force(false);
        } catch (IOException e) {
            throw new TailraceException(
                            "Cannot sync standard output to its disk: " + e.getMessage()
                                    + ". The next run prints the changes since the last checkpoint again.",
                            e)
                    .summarised("A file cannot be synced.");
        }
        if (!folderSynced) {
            folderSynced = true;
            syncFolder();
        }
    }

    /** The shell may have just created the file, whose name is then not on the disk yet. */
    private void syncFolder() {
        try (FileChannel folder =
                FileChannel.open(requireNonNull(path.toRealPath().getParent()))) {
            folder.force(true);
        } catch (IOException e) {
            // Whoever opened the file for us need not have let us read its folder.
        }
    }

    /** Java gives no error number and its message is translated, so the kind of file tells a closed pipe. */
    public TailraceException explain(IOException failure) {
        if (isPipe()) {
            return new DestinationClosedException("The reader of standard output has left.");
        }
        return new TailraceException("Cannot write to standard output: " + failure.getMessage() + ".", failure);
    }

    private boolean isPipe() {
        try {
            int type = (Integer) Files.getAttribute(path, "unix:mode") & FILE_TYPE;
            return type == PIPE || type == SOCKET;
        } catch (IOException e) {
            return false;
        }
    }

    // If the file cannot be read, a blank line does less harm than two events merged.
    private boolean endsWithNewline() {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(file.length() - 1);
            return file.read() == '\n';
        } catch (IOException e) {
            return false;
        }
    }
}
