package dev.tailrace.kafka;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts values of any size into parts that any broker takes, each under the key {@code PART/NAME}. A value's last part
 * is never full, which lets {@link JoinedValues} tell that none is missing.
 */
public final class ValueSplitter {
    public static final int PART_BYTES = 256 << 10;

    /** The most parts that a name may have in the topic, where that is more than one. */
    private final Map<String, Integer> mostParts = new HashMap<>();

    public ValueSplitter(JoinedValues stored) {
        stored.keys().forEach(name -> remember(name, stored.parts(name)));
    }

    /**
     * @param value null to remove the name
     * @param records gets each part, and null for those that an earlier, longer value would leave behind
     */
    public void split(String name, byte @Nullable [] value, BiConsumer<String, byte @Nullable []> records) {
        int needed = partsOf(value);
        int most = Math.max(needed, mostParts.getOrDefault(name, 1));
        remember(name, most);
        for (int part = 0; part < most; part++) {
            int from = part * PART_BYTES;
            records.accept(
                    part + "/" + name,
                    value == null || part >= needed
                            ? null
                            : Arrays.copyOfRange(value, from, from + Math.min(PART_BYTES, value.length - from)));
        }
    }

    /** Until this call, the topic may hold the old value or the new. */
    public void committed(String name, byte @Nullable [] value) {
        remember(name, partsOf(value));
    }

    private void remember(String name, int parts) {
        mostParts.compute(name, (key, old) -> parts > 1 ? parts : null);
    }

    private static int partsOf(byte @Nullable [] value) {
        return value == null ? 0 : value.length / PART_BYTES + 1;
    }
}
