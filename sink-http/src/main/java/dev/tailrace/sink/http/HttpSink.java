package dev.tailrace.sink.http;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.json.EventWriter;
import dev.tailrace.json.JsonFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Posts each batch as bodies of whole lines, one request at a time so that they arrive in order. */
final class HttpSink implements ChangeSink {
    private final Endpoint endpoint;
    private final int maxBodySize;
    private final Body body = new Body();
    private final EventWriter writer;

    // A batch that failed midway goes on after its last accepted body, so that the receiver never sees a step back.
    private @Nullable Batch current;
    private int accepted;

    HttpSink(Endpoint endpoint, JsonFormat format, int maxBodySize) {
        this.endpoint = endpoint;
        this.maxBodySize = maxBodySize;
        this.writer = format.newWriter(body);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The engine repeats a batch as the same object.
    public CompletionStage<?> write(Batch batch) {
        if (batch != current) {
            current = batch;
            accepted = 0;
        }
        List<ChangeEvent> events = batch.events();
        try {
            for (int i = accepted; i < events.size(); i++) {
                add(events.get(i), i);
            }
            post(body.size(), events.size());
        } finally {
            body.drop(body.size());
        }
        current = null;
        return CompletableFuture.completedFuture(null);
    }

    private void add(ChangeEvent event, int index) {
        int before = body.size();
        try {
            writer.write(event);
            writer.flush();
        } catch (DecodeException e) {
            post(before, index);
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (body.size() > maxBodySize) {
            post(before, index);
        }
    }

    private void post(int length, int eventsCovered) {
        if (length > 0) {
            endpoint.post(body.bytes(), length);
            body.drop(length);
            accepted = eventsCovered;
        }
    }

    /** Lines that wait to be posted. */
    private static final class Body extends ByteArrayOutputStream {
        private static final int LARGEST_KEPT_ARRAY = 8 << 20;

        byte[] bytes() {
            return buf;
        }

        void drop(int length) {
            count -= length;
            System.arraycopy(buf, length, buf, 0, count);
            if (count == 0 && buf.length > LARGEST_KEPT_ARRAY) {
                buf = new byte[0];
            }
        }
    }
}
