package dev.tailrace.schema.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A map that can list and take back its changes since it was last settled. */
final class Journal<K, V> {
    private final Map<K, V> now = new HashMap<>();
    private Map<K, Optional<V>> before = new LinkedHashMap<>();

    /** Writing to this map is not a change. */
    Map<K, V> now() {
        return now;
    }

    /** @param value null to remove the key */
    void put(K key, @Nullable V value) {
        before.putIfAbsent(key, Optional.ofNullable(set(key, value)));
    }

    boolean isSettled() {
        return before.isEmpty();
    }

    List<K> changedKeys() {
        List<K> keys = new ArrayList<>();
        before.forEach((key, old) -> {
            if (!Objects.equals(old.orElse(null), now.get(key))) {
                keys.add(key);
            }
        });
        return keys;
    }

    void settle() {
        if (!isSettled()) {
            before = new LinkedHashMap<>();
        }
    }

    void revert() {
        before.forEach((key, old) -> set(key, old.orElse(null)));
        settle();
    }

    private @Nullable V set(K key, @Nullable V value) {
        return value == null ? now.remove(key) : now.put(key, value);
    }
}
