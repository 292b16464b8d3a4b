package dev.tailrace.launcher.read;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.StoredBinlog;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A binlog file or, as {@code -}, standard input. It may be compressed with gzip. */
public record BinlogInput(Path path) implements StoredBinlog {
    private static final Path STDIN = Path.of("-");
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final Pattern NUMBERED = Pattern.compile("(.*\\.)(\\d{6,18})");

    /** The name that positions carry: the one that the server knew. */
    @Override
    public String name() {
        return path.equals(STDIN) ? "stdin" : String.valueOf(path.getFileName()).replaceFirst("\\.gz$", "");
    }

    /** Fails now, rather than after the files before it have been printed. */
    void checkReadable() {
        if (!path.equals(STDIN) && (!Files.isReadable(path) || Files.isDirectory(path))) {
            String reason = Files.isDirectory(path)
                    ? "it is a folder"
                    : Files.notExists(path) ? "there is no such file" : "permission is denied";
            throw new ConfigurationException("Cannot read " + path + ": " + reason + ".");
        }
    }

    /** @throws ConfigurationException if it cannot be read */
    public StoredBinlog withProgress(LongConsumer progress) {
        checkReadable();
        return new StoredBinlog() {
            @Override
            public String name() {
                return BinlogInput.this.name();
            }

            @Override
            public InputStream open() throws IOException {
                return BinlogInput.this.open(progress);
            }
        };
    }

    public boolean canBeReadTwice() {
        return !path.equals(STDIN) && Files.isRegularFile(path);
    }

    /** Whether this is a plain file, to which a server may still add. */
    boolean canGrow() {
        return canBeReadTwice() && !path.toString().endsWith(".gz");
    }

    /** In bytes; 0 if unknown. */
    long size() {
        return path.equals(STDIN) ? 0 : path.toFile().length();
    }

    /** The file that the server has begun after this one, if any. */
    @Nullable
    BinlogInput successor() {
        String name = FilePosition.fileAfter(name());
        Path next = name == null ? null : path.resolveSibling(name);
        return next != null && Files.exists(next) ? new BinlogInput(next) : null;
    }

    /** DDL in a file that is left out, or read too late, would put the wrong names on later values. */
    void checkFollowedBy(BinlogInput next) {
        Matcher name = NUMBERED.matcher(name());
        Matcher other = NUMBERED.matcher(next.name());
        if (name.matches()
                && other.matches()
                && name.group(1).equals(other.group(1))
                && !next.name().equals(FilePosition.fileAfter(name()))) {
            throw new ConfigurationException("After " + name() + " comes " + FilePosition.fileAfter(name()) + ", not "
                    + next.name() + ". Pass the files in order with none left out, or read each by itself.");
        }
    }

    void checkReadableTwice() {
        if (!canBeReadTwice()) {
            throw new ConfigurationException("Definitions from a server or a later dump take two passes, and " + name()
                    + " can be read only once. Save it under the name that the server gave it.");
        }
    }

    @Override
    public InputStream open() throws IOException {
        return open(bytes -> {});
    }

    /** @param progress hears how many of the stored bytes each read takes */
    InputStream open(LongConsumer progress) throws IOException {
        InputStream stored =
                path.equals(STDIN) ? new FileInputStream(FileDescriptor.in) : new FileInputStream(path.toFile());
        PushbackInputStream in = new PushbackInputStream(stored, GZIP_MAGIC.length) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = super.read(bytes, offset, length);
                progress.accept(Math.max(read, 0));
                return read;
            }

            // GZIPInputStream looks for a further member only if bytes are available, and a pipe may have none yet.
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            byte[] head = in.readNBytes(GZIP_MAGIC.length);
            in.unread(head);
            return Arrays.equals(head, GZIP_MAGIC) ? new GZIPInputStream(in, 1 << 16) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
