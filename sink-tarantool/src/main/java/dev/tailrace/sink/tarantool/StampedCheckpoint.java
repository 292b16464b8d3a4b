package dev.tailrace.sink.tarantool;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.msgpack.value.Value;

/**
 * What the position space holds for one sink.
 *
 * @param stamp names the last commit; empty before the first
 */
record StampedCheckpoint(String stamp, Map<String, ByteArrayOutputStream> values) implements Checkpoint {
    /** @param answer of {@code read} in requests.lua, where a long value is several parts under one name */
    static StampedCheckpoint from(List<Value> answer) {
        Map<String, ByteArrayOutputStream> values = new HashMap<>();
        for (Value part : answer.get(1).asArrayValue()) {
            List<Value> pair = part.asArrayValue().list();
            values.computeIfAbsent(pair.get(0).toString(), name -> new ByteArrayOutputStream())
                    .writeBytes(pair.get(1).asRawValue().asByteArray());
        }
        return new StampedCheckpoint(answer.get(0).toString(), values);
    }

    @Override
    public Set<String> keys() {
        return values.keySet();
    }

    @Override
    public byte[] get(String key) {
        return requireNonNull(values.get(key), key).toByteArray();
    }
}
