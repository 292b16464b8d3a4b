package dev.tailrace.connect.record;

import dev.tailrace.json.ConverterJson;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that has no offset yet.
 *
 * @param partition null to go by the key
 * @param key a {@link Struct}, or its JSON as a {@link ConverterJson.Text}
 * @param value the same; null for a tombstone
 */
public record Message(
        String topic,
        @Nullable Integer partition,
        @Nullable Object key,
        @Nullable Object value,
        @Nullable Headers headers) {

    public SourceRecord toRecord(Map<String, ?> sourcePartition, Map<String, ?> offset) {
        return new SourceRecord(
                sourcePartition, offset, topic, partition, schemaOf(key), key, schemaOf(value), value, null, headers) {
            // Connect asks as it sends, and holds on to the record for long after.
            @Override
            public @Nullable Object key() {
                return toData(super.key());
            }

            @Override
            public @Nullable Object value() {
                return toData(super.value());
            }
        };
    }

    public Message inPartition(int other) {
        return new Message(topic, other, key, value, headers);
    }

    private static @Nullable Object toData(@Nullable Object held) {
        return held instanceof ConverterJson.Text json ? json.bytes() : held;
    }

    private static @Nullable Schema schemaOf(@Nullable Object data) {
        if (data instanceof Struct struct) {
            return struct.schema();
        }
        return data == null ? null : Schema.BYTES_SCHEMA;
    }
}
