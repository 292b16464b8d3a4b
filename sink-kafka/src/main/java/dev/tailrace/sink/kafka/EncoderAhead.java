package dev.tailrace.sink.kafka;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import dev.tailrace.json.JsonFormat;
import dev.tailrace.json.KeyedRecord;
import dev.tailrace.json.RecordEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Encodes a long list of events on a second thread, one slice ahead of the caller, who sends the records. */
final class EncoderAhead implements AutoCloseable {
    /** Fewer are done sooner than another thread wakes. */
    private static final int MIN_EVENTS = 128;

    /** In bytes, since a record may be far larger than its event: each row repeats a schema, or its statement. */
    static final int SLICE_BYTES = 1 << 20;

    private final RecordEncoder encoder;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("tailrace-kafka-encode"));

    EncoderAhead(JsonFormat format) {
        encoder = format.newRecordEncoder();
    }

    List<KeyedRecord> encode(ChangeEvent event) {
        return encoder.encode(event);
    }

    /** Gives each event with its records, in order and on the caller's thread. After a failure, only close is left. */
    void encode(List<ChangeEvent> events, BiConsumer<ChangeEvent, List<KeyedRecord>> taker) {
        if (events.size() < MIN_EVENTS) {
            events.forEach(event -> taker.accept(event, encoder.encode(event)));
            return;
        }
        List<List<KeyedRecord>> slice = slice(events, 0);
        for (int start = 0; start < events.size(); ) {
            int end = start + slice.size();
            CompletableFuture<List<List<KeyedRecord>>> next =
                    CompletableFuture.supplyAsync(() -> slice(events, end), thread);
            for (List<KeyedRecord> records : slice) {
                taker.accept(events.get(start++), records);
            }
            slice = Failures.await(next);
        }
    }

    @Override
    public void close() {
        thread.shutdown();
    }

    private List<List<KeyedRecord>> slice(List<ChangeEvent> events, int start) {
        List<List<KeyedRecord>> slice = new ArrayList<>();
        long bytes = 0;
        for (int i = start; i < events.size() && bytes < SLICE_BYTES; i++) {
            List<KeyedRecord> records = encoder.encode(events.get(i));
            for (int r = 0; r < records.size(); r++) {
                bytes += records.get(r).valueBytes();
            }
            slice.add(records);
        }
        return slice;
    }
}
