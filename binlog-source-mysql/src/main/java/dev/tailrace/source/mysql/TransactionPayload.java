package dev.tailrace.source.mysql;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.tailrace.domain.bytes.ByteReader;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.format.event.Event;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole transaction in one compressed event. It is unpacked as a stream, so only one inner event is in memory. */
final class TransactionPayload {
    private static final int END_OF_FIELDS = 0;
    private static final int COMPRESSION_FIELD = 2;
    private static final int ZSTD = 0;
    private static final int UNCOMPRESSED = 255;

    private TransactionPayload() {}

    static void unpack(Event event, Consumer<Event> consumer) {
        try (InputStream events = open(event.body())) {
            for (Event inner = read(events); inner != null; inner = read(events)) {
                consumer.accept(inner);
            }
        } catch (IOException e) {
            throw new DecodeException("A compressed transaction is damaged: " + e.getMessage(), e);
        }
    }

    private static InputStream open(ByteReader body) throws IOException {
        long compression = UNCOMPRESSED;
        for (long field = body.packed(); field != END_OF_FIELDS; field = body.packed()) {
            ByteReader value = body.slice(body.packed());
            if (field == COMPRESSION_FIELD) {
                compression = value.packed();
            }
        }
        InputStream payload = new ByteArrayInputStream(body.array(), body.position(), body.remaining());
        if (compression == ZSTD) {
            return new ZstdInputStreamNoFinalizer(payload, RecyclingBufferPool.INSTANCE);
        }
        if (compression == UNCOMPRESSED) {
            return payload;
        }
        throw new DecodeException("A transaction is compressed by the unknown method " + compression
                + ". Turn binlog_transaction_compression off.");
    }

    /** Inner events have no checksum. */
    private static @Nullable Event read(InputStream events) throws IOException {
        byte[] header = events.readNBytes(Event.HEADER_LENGTH);
        if (header.length == 0) {
            return null;
        }
        if (header.length < Event.HEADER_LENGTH) {
            throw new EOFException("it ends inside an event");
        }
        return Event.readRest(header, Event.lengthInLog(header, 0), events);
    }
}
