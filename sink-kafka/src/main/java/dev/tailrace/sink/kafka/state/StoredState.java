package dev.tailrace.sink.kafka.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the state topic holds for one sink, as of its last whole commit. */
public final class StoredState implements Checkpoint {
    private final Map<String, SortedMap<Integer, byte[]>> entries = new HashMap<>();
    private final Map<String, TableName> topicOwners = new HashMap<>();
    private Map<StateKey, byte @Nullable []> unstamped = new HashMap<>();
    private String claim = "";
    private String stamp = "";

    @Override
    public Set<String> keys() {
        return entries.keySet();
    }

    @Override
    public byte[] get(String key) {
        SortedMap<Integer, byte[]> parts = requireNonNull(entries.get(key), key);
        // A value's last part is never full.
        if (parts.size() != parts(key) || requireNonNull(parts.get(parts.lastKey())).length >= StateWriter.PART_BYTES) {
            throw new TailraceException("The state topic has lost a part of the checkpoint's entry " + key
                    + ". Choose where to resume with 'tailrace checkpoint set'.");
        }
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        parts.values().forEach(value::writeBytes);
        return value.toByteArray();
    }

    /** Names the process that took over last; empty if none has. */
    public String claim() {
        return claim;
    }

    /** Names the last commit; empty before the first. */
    public String stamp() {
        return stamp;
    }

    public Map<String, TableName> topicOwners() {
        return topicOwners;
    }

    int parts(String key) {
        return requireNonNull(entries.get(key), key).lastKey() + 1;
    }

    /** Takes the topic's next record. A commit ends with its stamp, and beside a running sink we may stop short of it. */
    void add(StateKey key, byte @Nullable [] value) {
        switch (key.kind()) {
            case CLAIM -> claim = text(value);
            case ENTRY, TOPIC -> unstamped.put(key, value);
            case STAMP -> {
                stamp = text(value);
                unstamped.forEach(this::apply);
                unstamped = new HashMap<>(); // Clearing would take as long as the largest commit, every time.
            }
        }
    }

    private void apply(StateKey key, byte @Nullable [] value) {
        if (key.kind() == StateKey.Kind.TOPIC) {
            String[] names = text(value).split(StateWriter.SEPARATOR, 2);
            topicOwners.compute(
                    key.name(), (topic, old) -> names.length < 2 ? null : new TableName(names[0], names[1]));
            return;
        }
        SortedMap<Integer, byte[]> parts = entries.computeIfAbsent(key.name(), name -> new TreeMap<>());
        parts.compute(key.part(), (part, old) -> value);
        if (parts.isEmpty()) {
            entries.remove(key.name());
        }
    }

    private static String text(byte @Nullable [] value) {
        return value == null ? "" : new String(value, UTF_8);
    }
}
