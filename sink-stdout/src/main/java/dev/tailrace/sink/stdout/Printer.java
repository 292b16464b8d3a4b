package dev.tailrace.sink.stdout;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes events for one thread at a time, either straight to the output or into a buffer. */
final class Printer {
    private final JsonFormat format;
    private final StandardOutput output;
    private EventWriter writer;
    private @Nullable ByteBuffer draft;

    Printer(JsonFormat format, StandardOutput output) {
        this.format = format;
        this.output = output;
        writer = newWriter();
    }

    /** The lines before a value that cannot be decoded still go out. */
    void print(List<ChangeEvent> events) throws IOException {
        try {
            for (int i = 0; i < events.size(); i++) {
                writer.write(events.get(i));
            }
        } catch (DecodeException e) {
            writer.flush();
            throw e;
        }
        writer.flush();
    }

    /**
     * Returns how many of the events are now in the buffer: fewer than all if it fills, and none after a fault, such as
     * a damaged value. Whoever prints the rest meets that fault in its turn.
     */
    int draft(List<ChangeEvent> events, ByteBuffer lines) {
        draft = lines.clear();
        int done = 0;
        try {
            while (done < events.size() && lines.position() < lines.capacity() / 2) {
                writer.write(events.get(done++));
            }
            writer.flush();
        } catch (IOException | RuntimeException | Error e) {
            // The old one may hold lines, which would come out before their turn.
            writer = newWriter();
            lines.clear();
            done = 0;
        } finally {
            draft = null;
        }
        lines.flip();
        return done;
    }

    private EventWriter newWriter() {
        return format.newWriter(new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (draft == null) {
                    output.write(bytes, offset, length);
                } else {
                    draft.put(bytes, offset, length);
                }
            }
        });
    }
}
