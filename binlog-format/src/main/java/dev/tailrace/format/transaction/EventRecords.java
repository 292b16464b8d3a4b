package dev.tailrace.format.transaction;

import dev.tailrace.format.event.Event;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** Events in a stream of bytes, each behind its length. The header's own length will not do once it is uncompressed. */
final class EventRecords {
    private EventRecords() {}

    static void write(byte[] bytes, int start, int length, DataOutputStream out) throws IOException {
        out.writeInt(length);
        out.write(bytes, start, length);
    }

    /** How many bytes so many events take, which have so many of their own. */
    static long length(long count, long bytes) {
        return count * Integer.BYTES + bytes;
    }

    static InputStream of(List<Event> events) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            for (Event event : events) {
                write(event.array(), event.start(), event.length(), out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    static void read(DataInputStream in, long count, Consumer<Event> consumer) throws IOException {
        for (long i = 0; i < count; i++) {
            byte[] bytes = new byte[Event.checkedLength(in.readInt())];
            in.readFully(bytes);
            consumer.accept(Event.owning(bytes));
        }
    }
}
