package dev.tailrace.schema.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A map that can list and take back its changes since it was last settled. */
final class UndoableMap<K, V> {
    private final NavigableMap<K, V> now;
    private Map<K, Optional<V>> before = new LinkedHashMap<>();

    interface Listener<K, V> {
        void replaced(K key, @Nullable V before, @Nullable V after);
    }

    private final @Nullable Listener<K, V> listener;

    /** @param listener hears of every change, and of each that is taken back */
    UndoableMap(Comparator<K> order, @Nullable Listener<K, V> listener) {
        this.listener = listener;
        now = new TreeMap<>(order);
    }

    /** Writing to this map is not a change. */
    NavigableMap<K, V> now() {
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

    /** The result takes these changes back, once all later ones have been. */
    Runnable settleForNow() {
        Map<K, Optional<V>> replaced = before;
        before = new LinkedHashMap<>();
        return () -> replaced.forEach((key, old) -> set(key, old.orElse(null)));
    }

    void revert() {
        settleForNow().run();
    }

    private @Nullable V set(K key, @Nullable V value) {
        V old = value == null ? now.remove(key) : now.put(key, value);
        if (listener != null) {
            listener.replaced(key, old, value);
        }
        return old;
    }
}
