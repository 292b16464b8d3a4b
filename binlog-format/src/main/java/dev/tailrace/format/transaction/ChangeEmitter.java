package dev.tailrace.format.transaction;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers a transaction's changes, and stays one behind so that it can mark the last. */
final class ChangeEmitter {
    private final ChangeListener listener;
    private Map<TableName, Long> earlierCounts = new HashMap<>();
    private @Nullable TableName counting;
    private long count;
    private @Nullable ChangeEvent pending;
    private int pendingSize;

    ChangeEmitter(ChangeListener listener) {
        this.listener = listener;
    }

    /** The index of this table's next change. Changes come in runs, so the current table stays out of the map. */
    @SuppressWarnings("ReferenceEquality") // Only a short cut: an equal name finds its count in the map.
    long nextIndex(TableName table) {
        if (table != counting) {
            if (counting == null) {
                count = 0;
            } else {
                earlierCounts.put(counting, count);
                count = earlierCounts.getOrDefault(table, 0L);
            }
            counting = table;
        }
        return count++;
    }

    void emit(ChangeEvent event, int size) {
        if (pending != null) {
            listener.onChange(pending, pendingSize);
        }
        pending = event;
        pendingSize = size;
    }

    void endTransaction() {
        if (pending != null) {
            listener.onChange(pending.asLast(), pendingSize);
        }
        pending = null;
        counting = null;
        if (!earlierCounts.isEmpty()) {
            earlierCounts = new HashMap<>();
        }
    }
}
