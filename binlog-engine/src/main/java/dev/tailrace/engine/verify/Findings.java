package dev.tailrace.engine.verify;

import dev.tailrace.domain.table.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rows of one table on which the two sides disagree: all counted, some kept to be shown, and more to be found again. */
public final class Findings {
    /** The most rows of each kind that are kept to be shown. */
    public static final int MOST_SHOWN = 1000;

    /** So many are kept even if other tables have spent the allowance. */
    private static final int FEWEST_SHOWN = 5;

    /** What all tables together may keep, in bytes. */
    static final class Allowance {
        private static final int OVERHEAD = 160;
        private long left = 16 << 20;

        synchronized boolean spend(ByteBuffer key) {
            left -= OVERHEAD + 2L * key.remaining();
            return left >= 0;
        }
    }

    private final Map<Difference.Kind, Long> counts = new EnumMap<>(Difference.Kind.class);
    private final Set<String> columns = new TreeSet<>();
    private final List<Difference> shown = new ArrayList<>();
    private final Map<ByteBuffer, Difference.Kind> keys = new HashMap<>();
    private boolean hasEveryKey = true;

    void add(
            ByteBuffer key,
            List<Column> keyColumns,
            Difference.Kind kind,
            long rows,
            List<String> differing,
            Allowance allowance) {
        long earlier = count(kind);
        counts.put(kind, earlier + rows);
        columns.addAll(differing);
        boolean hasRoom = allowance.spend(key);
        hasEveryKey &= hasRoom;
        if (hasRoom) {
            keys.put(key, kind);
        }
        if (earlier < (hasRoom ? MOST_SHOWN : FEWEST_SHOWN)) {
            shown.add(new Difference(kind, new KeyText(keyColumns, key).toString(), rows, differing));
        }
    }

    public long count(Difference.Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public long count() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Those that differ in any row. */
    public Set<String> columns() {
        return Collections.unmodifiableSet(columns);
    }

    /** In no particular order. */
    public List<Difference> shown() {
        return Collections.unmodifiableList(shown);
    }

    /** Null if there were too many to keep. */
    @Nullable
    Map<ByteBuffer, Difference.Kind> keys() {
        return hasEveryKey ? keys : null;
    }
}
