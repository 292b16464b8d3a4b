package dev.tailrace.json;

import dev.tailrace.domain.table.Table;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What a writer has prepared for the tables that it met lately. */
abstract class TableCache<T> {
    private static final int MAX_TABLES = 4096;

    private final IdentityHashMap<Table, T> prepared = new IdentityHashMap<>();
    private @Nullable Table lastTable;
    private @Nullable T last;

    abstract T prepare(Table table);

    @SuppressWarnings("ReferenceEquality") // Rows share one instance, and equals would walk every column.
    final T get(Table table) {
        T found = table == lastTable ? last : null;
        return found != null ? found : switchTo(table);
    }

    private T switchTo(Table table) {
        T found = prepared.get(table);
        if (found == null) {
            if (prepared.size() == MAX_TABLES) {
                prepared.clear();
            }
            found = prepare(table);
            prepared.put(table, found);
        }
        lastTable = table;
        last = found;
        return found;
    }
}
