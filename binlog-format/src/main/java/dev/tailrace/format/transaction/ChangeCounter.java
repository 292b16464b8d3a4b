package dev.tailrace.format.transaction;

import dev.tailrace.domain.table.TableName;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers one transaction's changes, table by table. */
final class ChangeCounter {

    private Map<TableName, Long> earlierCounts = new HashMap<>();
    private @Nullable TableName counting;
    private long count;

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

    void startTransaction() {
        counting = null;
        if (!earlierCounts.isEmpty()) {
            earlierCounts = new HashMap<>();
        }
    }
}
