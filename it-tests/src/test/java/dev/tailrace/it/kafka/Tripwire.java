package dev.tailrace.it.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Plugs into the sink's producer, so that a test can act, once, at an exact step of a commit. */
public final class Tripwire implements ProducerInterceptor<byte[], byte[]> {
    /** Runs before the next row is sent. */
    static final AtomicReference<Runnable> BEFORE_ROW = new AtomicReference<>();

    /** Runs before a commit's last record is sent. */
    static final AtomicReference<Runnable> BEFORE_STAMP = new AtomicReference<>();

    /** Runs when the broker has the commit's state records, so its next answer is to the commit itself. */
    static final AtomicReference<Runnable> BEFORE_COMMIT = new AtomicReference<>();

    /** Of the producer that was made last. */
    static final AtomicInteger LATEST_BATCH_SIZE = new AtomicInteger();

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
        if (record.key() != null && new String(record.key(), UTF_8).contains("/stamp/")) {
            trip(BEFORE_STAMP);
        } else if (!record.topic().endsWith(".state")) {
            trip(BEFORE_ROW);
        }
        return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, Exception failure) {
        if (failure == null && metadata.topic().endsWith(".state") && metadata.serializedValueSize() > 36) {
            trip(BEFORE_COMMIT);
        }
    }

    @Override
    public void configure(Map<String, ?> settings) {
        LATEST_BATCH_SIZE.set((Integer) settings.get("batch.size"));
    }

    @Override
    public void close() {}

    private static void trip(AtomicReference<Runnable> wire) {
        Runnable action = wire.getAndSet(null);
        if (action != null) {
            action.run();
        }
    }
}
