package dev.tailrace.sink.kafka;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.Heartbeat;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.thread.ParallelEncoder;
import dev.tailrace.domain.thread.ParallelEncoder.Slice;
import dev.tailrace.json.KeyedRecord;
import dev.tailrace.json.RecordEncoder;
import dev.tailrace.sink.kafka.cluster.Cluster;
import dev.tailrace.sink.kafka.outbox.OutboxRouter;
import dev.tailrace.sink.kafka.topic.Router;
import dev.tailrace.sink.kafka.topic.TopicQueues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Turns events into records, hands them to one producer, and collects those that fail. */
final class RecordSender implements AutoCloseable {
    /** Records without a key share a partition, which keeps them in order. */
    private static final Integer FIRST_PARTITION = 0;

    /** Enough rows to fill a batch of the producer's. Fewer wait for the commit. */
    private static final int RUN = 2048;

    /** In bytes, since a record may be far larger than its event: each row repeats a schema, or its statement. */
    private static final int SLICE_BYTES = 1 << 20;

    /** @param event null for a record of the state topic */
    record Refusal(@Nullable ChangeEvent event, String topic, int bytes, Exception cause) {}

    private record Message(ChangeEvent event, ProducerRecord<byte[], byte[]> record) {}

    private final Cluster cluster;
    private final Producer<byte[], byte[]> producer;
    private final int batchSize;
    private final Router router;
    private final RecordEncoder encoder;
    private final @Nullable OutboxRouter outbox;
    private final ParallelEncoder<ChangeEvent> ahead =
            new ParallelEncoder<>("tailrace-kafka-encode", 1, this::encodeSlice);
    private final Consumer<Set<String>> beforeFirstRecord;
    private final WrittenOffsets written = new WrittenOffsets();
    private final TopicQueues queues = new TopicQueues();
    private final Set<String> existing = new HashSet<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private volatile boolean broken;

    /** @param beforeFirstRecord is told of topics that this producer is about to write to */
    RecordSender(
            Cluster cluster,
            Producer<byte[], byte[]> producer,
            Router router,
            KafkaSettings settings,
            Consumer<Set<String>> beforeFirstRecord) {
        this.beforeFirstRecord = beforeFirstRecord;
        this.cluster = cluster;
        this.producer = producer;
        this.batchSize = cluster.batchSize();
        this.router = router;
        this.encoder = settings.format().newRecordEncoder();
        this.outbox = settings.outbox().map(OutboxRouter::new).orElse(null);
    }

    void send(List<ChangeEvent> events, RejectedEvents rejected) {
        List<Message> messages = new ArrayList<>();
        for (int i = 0; i < events.size(); i++) {
            ChangeEvent event = events.get(i);
            if (rejected.contains(event)) {
                continue;
            }
            if (outbox != null && outbox.takes(event)) {
                outbox.route(event, rejected::leaveOutOrThrow)
                        .ifPresent(record -> messages.add(new Message(event, record)));
            } else {
                enqueue(event);
            }
        }
        Set<String> topics = queues.topics();
        messages.forEach(message -> topics.add(message.record.topic()));
        prepare(topics);
        messages.forEach(message -> produce(message.record, message.event));
        sendQueuesOf(RUN);
    }

    /**
     * Sends the events that still wait and then these records, waits for Kafka's answer to each, and gives the
     * failures since the last call, oldest first.
     */
    List<Refusal> flush(List<ProducerRecord<byte[], byte[]>> last) {
        sendQueuesOf(1);
        last.forEach(record -> produce(record, null));
        producer.flush();
        synchronized (refusals) {
            List<Refusal> all = List.copyOf(refusals);
            refusals.clear();
            broken = false;
            return all;
        }
    }

    /** After a {@link #flush}: for each partition written to since the last call, the offset after its last record. */
    Map<TopicPartition, Long> takeEnds() {
        return written.take();
    }

    /** All that it may have written events to. */
    Set<String> topics() {
        return new HashSet<>(existing);
    }

    /** Whether a topic has turned out to have too many partitions for this producer, which then crawls. */
    boolean isOutgrown() {
        return batchSize != cluster.batchSize();
    }

    @Override
    public void close() {
        ahead.close();
        Cluster.close(producer);
    }

    private void enqueue(ChangeEvent event) {
        if (event instanceof RowChange row) {
            queues.add(router.topicOf(row.definition().name()), event);
        } else {
            encoder.encode(event).stream().findFirst().ifPresent(record -> queues.add(router.topicOf(record), event));
        }
    }

    /** All at once, because a batch may bring thousands of new tables. */
    private void prepare(Set<String> topics) {
        topics.removeIf(existing::contains);
        if (!topics.isEmpty()) {
            HeapHeadroom.suit(existing.size() + topics.size());
            cluster.createMissing(topics);
            cluster.introduce(producer, topics);
            beforeFirstRecord.accept(topics);
            existing.addAll(topics);
        }
    }

    /** In one part, so that one encoder will do: a second would prepare each table again, and keep it too. */
    private void sendQueuesOf(int leastLength) {
        ahead.encodeAndSend(queues.take(leastLength), 1);
    }

    private Slice encodeSlice(List<ChangeEvent> events) {
        List<List<KeyedRecord>> encoded = new ArrayList<>();
        for (long bytes = 0; encoded.size() < events.size() && bytes < SLICE_BYTES; ) {
            List<KeyedRecord> records = encoder.encode(events.get(encoded.size()));
            for (int i = 0; i < records.size(); i++) {
                bytes += records.get(i).valueBytes();
            }
            encoded.add(records);
        }
        return new Slice(encoded.size(), () -> {
            for (int i = 0; i < encoded.size(); i++) {
                sendRecords(events.get(i), encoded.get(i));
            }
        });
    }

    private void sendRecords(ChangeEvent event, List<KeyedRecord> records) {
        for (int i = 0; i < records.size() && !broken; i++) {
            route(records.get(i), event);
        }
    }

    private void route(KeyedRecord record, ChangeEvent event) {
        String topic = router.topicOf(record);
        if (record.aboutRows() && !(event instanceof RowChange)) {
            // Only within a partition can a consumer tell which rows came before a TRUNCATE or a marker.
            for (int partition = producer.partitionsFor(topic).size() - 1; partition >= 0; partition--) {
                produce(new ProducerRecord<>(topic, partition, record.key(), record.value()), event);
            }
        } else {
            Integer partition = record.key() == null || event instanceof StatementChange || event instanceof Heartbeat
                    ? FIRST_PARTITION
                    : null;
            produce(new ProducerRecord<>(topic, partition, record.key(), record.value()), event);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void produce(ProducerRecord<byte[], byte[]> record, @Nullable ChangeEvent event) {
        if (broken) {
            return;
        }
        String topic = record.topic();
        int bytes = record.value() == null ? 0 : record.value().length;
        try {
            producer.send(record, (metadata, failure) -> {
                if (failure != null) {
                    refuse(event, topic, bytes, failure);
                } else {
                    written.add(metadata);
                }
            });
        } catch (KafkaException e) {
            refuse(null, topic, bytes, e);
        }
    }

    private void refuse(@Nullable ChangeEvent event, String topic, int bytes, Exception cause) {
        synchronized (refusals) {
            refusals.add(new Refusal(event, topic, bytes, cause));
            // Each further record could wait for a broker that is down.
            broken |= event == null || !(cause instanceof RecordTooLargeException);
        }
    }
}
