package dev.tailrace.domain.row;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row's values by name. The table holds the names, because hashing them anew took a third of a wide row's time. */
final class RowMap extends AbstractMap<String, @Nullable Object> {
    private static final Object SQL_NULL = new Object();

    private final Table table;

    /** By the column's index; null where the image lacks the column. */
    private final @Nullable Object[] values;

    RowMap(Row row) {
        table = row.table();
        values = new Object[table.columns().size()];
        row.accept(new BoxingVisitor() {
            @Override
            void take(Column column, @Nullable Object value) {
                values[column.index()] = value == null ? SQL_NULL : value;
            }
        });
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return held(name) != null;
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        return shown(held(name));
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Map.Entry<String, @Nullable Object>> iterator() {
                return new Entries();
            }

            @Override
            public int size() {
                int size = 0;
                for (Object value : values) {
                    size += value == null ? 0 : 1;
                }
                return size;
            }
        };
    }

    private @Nullable Object held(@Nullable Object name) {
        int index = name instanceof String text ? table.indexOf(text) : -1;
        return index < 0 ? null : values[index];
    }

    @SuppressWarnings("ReferenceEquality") // It is a marker.
    private static @Nullable Object shown(@Nullable Object held) {
        return held == SQL_NULL ? null : held;
    }

    private final class Entries implements Iterator<Map.Entry<String, @Nullable Object>> {
        private int index;

        @Override
        public boolean hasNext() {
            while (index < values.length && values[index] == null) {
                index++;
            }
            return index < values.length;
        }

        @Override
        public Map.Entry<String, @Nullable Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return new SimpleImmutableEntry<>(table.columns().get(index).name(), shown(values[index++]));
        }
    }
}
