package dev.tailrace.sink.kafka;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.json.JsonFormat;
import dev.tailrace.json.KeyedRecord;
import dev.tailrace.json.RecordEncoder;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Encodes a long list of events on a second thread, while the caller sends the records that are ready. */
final class EncoderAhead implements AutoCloseable {
    private static final int SLICE = 512;
    private static final int SLICES_AHEAD = 3;

    private final RecordEncoder own;
    private final RecordEncoder helpers;
    private final ExecutorService helper = Executors.newSingleThreadExecutor(Daemons.named("tailrace-kafka-encode"));

    EncoderAhead(JsonFormat format) {
        own = format.newRecordEncoder();
        helpers = format.newRecordEncoder();
    }

    List<KeyedRecord> encode(ChangeEvent event) {
        return own.encode(event);
    }

    /** Gives each event with its records, in order and on the caller's thread, which encodes the first slice itself. */
    void encode(List<ChangeEvent> events, BiConsumer<ChangeEvent, List<KeyedRecord>> taker) {
        Queue<CompletableFuture<List<List<KeyedRecord>>>> ahead = new ArrayDeque<>();
        int asked = SLICE;
        for (int start = 0; start < events.size(); start += SLICE) {
            for (; asked < events.size() && ahead.size() < SLICES_AHEAD; asked += SLICE) {
                List<ChangeEvent> later = slice(events, asked);
                ahead.add(CompletableFuture.supplyAsync(() -> encodeOnHelper(later), helper));
            }
            List<ChangeEvent> slice = slice(events, start);
            List<List<KeyedRecord>> records =
                    start == 0 ? List.of() : ahead.remove().join();
            for (int i = 0; i < slice.size(); i++) {
                taker.accept(slice.get(i), records.isEmpty() ? own.encode(slice.get(i)) : records.get(i));
            }
        }
    }

    @Override
    public void close() {
        helper.shutdownNow();
    }

    /** Empty after a fault, such as a damaged value. The caller then meets it in its turn. */
    private List<List<KeyedRecord>> encodeOnHelper(List<ChangeEvent> events) {
        try {
            return events.stream().map(helpers::encode).toList();
        } catch (RuntimeException e) {
            return List.of();
        }
    }

    private static List<ChangeEvent> slice(List<ChangeEvent> events, int start) {
        return events.subList(start, Math.min(events.size(), start + SLICE));
    }
}
