package dev.tailrace.launcher.stats;

import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The transactions that are highest by some measure. Of equals, the earlier comes first. */
final class Ranking {
    /** @param table the one that has the most of its bytes */
    record Entry(
            Transaction transaction,
            long bytes,
            long rows,
            long seconds,
            @Nullable TableName table,
            int tables) {
        static Entry of(GroupUsage group) {
            Map<TableName, Long> tables = new LinkedHashMap<>();
            long rows = 0;
            for (Share share : group.shares()) {
                rows += share.rows();
                if (share.purpose().table() != null && share.purpose().operation() != null) {
                    tables.merge(share.purpose().table(), share.bytes(), Long::sum);
                }
            }
            TableName most = tables.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(null);
            return new Entry(group.transaction(), group.bytes(), rows, group.seconds(), most, tables.size());
        }
    }

    private final int size;
    private final ToLongFunction<Entry> measure;
    private final List<Entry> entries = new ArrayList<>();

    Ranking(int size, ToLongFunction<Entry> measure) {
        this.size = size;
        this.measure = measure;
    }

    /** @param value its measure. At 0 it is left out. */
    void offer(GroupUsage group, long value) {
        int place = entries.size();
        while (place > 0 && measure.applyAsLong(entries.get(place - 1)) < value) {
            place--;
        }
        if (place < size && value > 0) {
            entries.add(place, Entry.of(group));
            if (entries.size() > size) {
                entries.remove(size);
            }
        }
    }

    List<Entry> entries() {
        return entries;
    }
}
