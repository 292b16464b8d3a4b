package dev.tailrace.domain.table;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a sink has prepared for the latest shape of each table. Tables may be made and dropped without end, so it is kept
 * only while the source keeps the table. For one thread.
 */
public abstract class TableCache<T> {
    private static final class Entry<T> extends WeakReference<Table> {
        final T prepared;

        Entry(Table table, T prepared) {
            super(table);
            this.prepared = prepared;
        }
    }

    private final Map<TableName, Entry<T>> byName = new WeakHashMap<>();
    private @Nullable Table lastTable;
    private @Nullable Entry<T> last;

    /** The result must not refer to the table or its {@link TableName}, or it is kept for good. */
    protected abstract T prepare(Table table);

    @SuppressWarnings("ReferenceEquality") // Rows share one instance, and equals would walk every column.
    public final T get(Table table) {
        if (last == null || lastTable != table) {
            last = find(table);
            lastTable = table;
        }
        return last.prepared;
    }

    private Entry<T> find(Table table) {
        Entry<T> entry = byName.get(table.name());
        if (entry == null || !entry.refersTo(table)) {
            entry = new Entry<>(table, prepare(table));
            byName.remove(table.name()); // Or the earlier shape's name would stay the key, and take this with it.
            byName.put(table.name(), entry);
        }
        return entry;
    }
}
