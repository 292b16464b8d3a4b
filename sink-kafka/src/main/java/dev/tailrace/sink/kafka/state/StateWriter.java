package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.table.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the state topic's records for each commit. A long value is cut into parts that fit a record. */
public final class StateWriter {
    /** Between a database's name and a table's, neither of which can hold it. */
    static final String SEPARATOR = "\0";

    static final int PART_BYTES = 256 << 10;

    private final StateTopic topic;

    /** For the stored values of more than one part, how many they have. */
    private final Map<String, Integer> storedParts = new HashMap<>();

    public StateWriter(StateTopic topic, StoredState stored) {
        this.topic = topic;
        stored.keys().forEach(key -> remember(key, stored.parts(key)));
    }

    /** @param entries at most one for each key */
    public List<ProducerRecord<byte[], byte[]>> records(
            Collection<CheckpointEntry> entries, Map<String, TableName> topicOwners, String stamp) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (CheckpointEntry entry : entries) {
            int parts = Math.max(parts(entry), storedParts.getOrDefault(entry.key(), 1));
            for (int part = 0; part < parts; part++) {
                records.add(topic.record(new StateKey(StateKey.Kind.ENTRY, part, entry.key()), part(entry, part)));
            }
        }
        topicOwners.forEach((name, table) -> records.add(topic.record(
                new StateKey(StateKey.Kind.TOPIC, 0, name),
                (table.database() + SEPARATOR + table.table()).getBytes(UTF_8))));
        records.add(topic.record(StateKey.STAMP, stamp.getBytes(UTF_8)));
        return records;
    }

    public void committed(Collection<CheckpointEntry> entries) {
        entries.forEach(entry -> remember(entry.key(), parts(entry)));
    }

    private void remember(String key, int parts) {
        storedParts.compute(key, (name, old) -> parts > 1 ? parts : null);
    }

    private static int parts(CheckpointEntry entry) {
        byte[] value = entry.value();
        return value == null ? 0 : value.length / PART_BYTES + 1;
    }

    /** Null, which removes the part, past the value's end. */
    private static byte @Nullable [] part(CheckpointEntry entry, int part) {
        byte[] value = entry.value();
        if (value == null || part >= parts(entry)) {
            return null;
        }
        int start = part * PART_BYTES;
        return Arrays.copyOfRange(value, start, start + Math.min(PART_BYTES, value.length - start));
    }
}
