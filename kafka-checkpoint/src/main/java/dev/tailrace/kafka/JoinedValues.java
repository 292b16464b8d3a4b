package dev.tailrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts together what a {@link ValueSplitter} wrote. A damaged value fails only when it is read, so it can be removed. */
public final class JoinedValues implements Checkpoint {
    private static final Pattern KEY = Pattern.compile("(\\d{1,9})/(.*)", Pattern.DOTALL);

    private final Map<String, SortedMap<Integer, byte[]>> values = new HashMap<>();
    private final String topic;
    private final String remedy;

    /** @param remedy what the operator can do if a part is lost */
    public JoinedValues(String topic, String remedy) {
        this.topic = topic;
        this.remedy = remedy;
    }

    /** Takes the topic's next record. */
    public void add(String key, byte @Nullable [] value) {
        Matcher fields = KEY.matcher(key);
        if (!fields.matches()) {
            throw Checkpoint.unknownFormat(key);
        }
        String name = fields.group(2);
        SortedMap<Integer, byte[]> parts = values.computeIfAbsent(name, absent -> new TreeMap<>());
        parts.compute(Integer.valueOf(fields.group(1)), (part, old) -> value);
        if (parts.isEmpty()) {
            values.remove(name);
        }
    }

    @Override
    public Set<String> keys() {
        return values.keySet();
    }

    @Override
    public byte[] get(String name) {
        SortedMap<Integer, byte[]> parts = requireNonNull(values.get(name), name);
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        parts.values().forEach(value::writeBytes);
        // Every part is there, and only the last is short.
        if (parts.size() != parts(name) || value.size() / ValueSplitter.PART_BYTES != parts.lastKey()) {
            throw new TailraceException(
                    "The topic " + topic + " has lost a part of the checkpoint's entry " + name + ". " + remedy);
        }
        return value.toByteArray();
    }

    int parts(String name) {
        return requireNonNull(values.get(name), name).lastKey() + 1;
    }
}
