package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where a sink puts the events that its destination refuses, a line each, with the reason. The event is in the default
 * format whatever the sink's is, because that one leaves nothing out. Any thread may call it.
 *
 * <p>The file is opened for each line, so it can be moved away at any time and needs no closing.
 */
public final class DeadLetterFile {
    /** The key that a sink with such a file accepts. */
    public static final String KEY = "dead-letter";

    private static final Logger LOG = LoggerFactory.getLogger(DeadLetterFile.class);
    private static final int VERSION = 1;

    /** Sinks may share a file, and a file lock only keeps other processes out. */
    private static final Object TURN = new Object();

    private final String sink;
    private final Path file;
    private final JsonFormat format;

    DeadLetterFile(String sink, Path file, JsonFormat format) {
        this.format = format;
        this.sink = sink;
        this.file = file.toAbsolutePath();
    }

    /** Empty if the settings name no file. */
    public static Optional<DeadLetterFile> from(String sink, Settings settings) {
        JsonFormat format = JsonFormat.defaultFor(settings.source().orElse(null));
        return settings.path(KEY)
                .map(file -> new DeadLetterFile(sink, Path.of(settings.fillSource(KEY, file.toString())), format));
    }

    /** Tests that a line could be added, without making the file. Call it from a sink's check and open. */
    public void check() {
        boolean usable = Files.exists(file)
                ? Files.isRegularFile(file) && Files.isReadable(file) && Files.isWritable(file)
                : Files.isDirectory(folder()) && Files.isWritable(folder());
        if (!usable) {
            throw new TailraceException("The dead-letter file " + file + " cannot be written. Set " + KEY
                    + " to a file that this user may read and write, in a folder that exists.");
        }
    }

    /**
     * Returns once the line is on disk, so the event's batch may then be acknowledged.
     *
     * @param reason also goes to the log, so it holds no secret and no value of a row
     */
    public void add(ChangeEvent event, String reason) {
        synchronized (TURN) {
            try {
                append(event, reason);
            } catch (IOException e) {
                throw new TailraceException(
                        "Cannot write the dead-letter file " + file + " (" + e + "). Make room or correct " + KEY
                                + ", and the next run sends the refused change again.",
                        e);
            }
        }
        LOG.warn(
                "event=dead_letter sink={} transaction={} file=\"{}\" reason=\"{}\"",
                sink,
                event.transaction().id(),
                file,
                reason);
    }

    private void append(ChangeEvent event, String reason) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file,
                Set.of(CREATE, READ, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            channel.lock();
            long size = channel.size();
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel.position(size)));
            if (size > 0 && isTorn(channel, size)) {
                out.write('\n');
            }
            writeLine(event, reason, out);
            channel.force(true);
            if (size == 0) {
                try (FileChannel folder = FileChannel.open(folder())) {
                    folder.force(true);
                }
            }
        }
    }

    private void writeLine(ChangeEvent event, String reason, OutputStream out) throws IOException {
        JsonGenerator line = new JsonFactory().createGenerator(new OutputStreamWriter(out, UTF_8));
        line.writeStartObject();
        line.writeNumberField("version", VERSION);
        line.writeStringField("time", Instant.now().toString());
        line.writeStringField("sink", sink);
        line.writeStringField("reason", reason);
        // The event may be too large to hold, so it goes straight to the file, in place of an empty value.
        line.writeFieldName("event");
        line.writeRawValue("");
        line.flush();
        EventWriter writer = format.newWriter(new WithoutLineEnd(out));
        writer.write(event);
        writer.flush();
        line.writeEndObject();
        line.writeRaw('\n');
        line.flush();
    }

    private Path folder() {
        return Objects.requireNonNullElse(file.getParent(), file);
    }

    private static boolean isTorn(FileChannel channel, long size) throws IOException {
        ByteBuffer last = ByteBuffer.allocate(1);
        channel.read(last, size - 1);
        return last.get(0) != '\n';
    }

    /** Lets an event's line go on as part of a longer one. */
    private static final class WithoutLineEnd extends FilterOutputStream {
        WithoutLineEnd(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length > 0 && bytes[offset + length - 1] == '\n' ? length - 1 : length);
        }
    }
}
