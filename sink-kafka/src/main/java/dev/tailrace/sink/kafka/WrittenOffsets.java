package dev.tailrace.sink.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Where a producer's records have gone. Its network thread adds them, one batch after another. Another thread may take them
 * after a flush, which returns only when the callbacks have run.
 */
final class WrittenOffsets {
    private Map<TopicPartition, Long> ends = new HashMap<>();
    private @Nullable RecordMetadata last;

    void add(RecordMetadata record) {
        if (last != null
                && (last.partition() != record.partition() || !last.topic().equals(record.topic()))) {
            keep(last);
        }
        last = record;
    }

    /** For each partition, the offset after its last record. */
    Map<TopicPartition, Long> take() {
        if (last != null) {
            keep(last);
        }
        Map<TopicPartition, Long> taken = ends;
        ends = new HashMap<>();
        last = null;
        return taken;
    }

    private void keep(RecordMetadata record) {
        // A broker may answer a repeated batch without its offset. Only the partition's end is then known to lie beyond
        // it.
        ends.merge(
                new TopicPartition(record.topic(), record.partition()),
                record.hasOffset() ? record.offset() + 1 : Long.MAX_VALUE,
                Math::max);
    }
}
