package dev.tailrace.sink.http;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/** Writes events into one buffer, from which bodies are sent without a copy. */
final class Encoder {
    private static final int LARGEST_KEPT_BUFFER = 16 << 20;

    private final Framing framing;
    private final EventWriter writer;
    private byte[] buffer = {};
    private int size;

    Encoder(JsonFormat format, Framing framing) {
        this.framing = framing;
        // Not a ByteArrayOutputStream, which would take its lock three times for each event.
        this.writer = format.newWriter(new OutputStream() {
            @Override
            public void write(int b) {
                append(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                append(bytes, offset, length);
            }
        });
    }

    /** The entry is empty if the format leaves the event out. */
    Entry add(ChangeEvent event, long serial) {
        int start = size;
        try {
            writer.write(event);
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (framing == Framing.ARRAY) {
            replaceLineEnds(start);
        }
        return new Entry(event, serial, start, size);
    }

    int size() {
        return size;
    }

    /** It is valid until the next {@link #clear}. */
    Body body(List<Entry> entries) {
        return new Body(buffer, entries, framing);
    }

    void clear() {
        size = 0;
        if (buffer.length > LARGEST_KEPT_BUFFER) {
            buffer = new byte[0];
        }
    }

    private void append(byte[] bytes, int offset, int length) {
        if (length > buffer.length - size) {
            long wanted = (long) size + length;
            if (wanted > Integer.MAX_VALUE - 8) {
                throw new TailraceException("An event takes more than 2 GiB as JSON, too much for one request."
                        + " Leave its transaction out with 'tailrace checkpoint skip'.");
            }
            buffer = Arrays.copyOf(buffer, (int) Math.min(wanted + wanted / 2, Integer.MAX_VALUE - 8));
        }
        System.arraycopy(bytes, offset, buffer, size, length);
        size += length;
    }

    private void replaceLineEnds(int start) {
        for (int i = start; i < size; i++) {
            if (buffer[i] == '\n') {
                buffer[i] = ',';
            }
        }
    }
}
