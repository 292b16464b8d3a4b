package dev.tailrace.sink.sql.replay;

import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.sink.sql.destination.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What is worked out once for each table's rows and cascades. For one thread. */
final class Foresight {
    /** Tables may be made and dropped without end. */
    private static final int MOST_TABLES = 10_000;

    private final Mapping mapping;
    private final Map<List<Object>, CascadePlan> cascades = new HashMap<>();
    private final Map<TableName, PartialImages> images = new HashMap<>();

    Foresight(Mapping mapping) {
        this.mapping = mapping;
    }

    CascadePlan cascadeOf(RowChange change) {
        return cached(
                cascades,
                List.of(change.definition().name(), change.type()),
                plan -> plan.fits(change),
                () -> new CascadePlan(change, mapping));
    }

    PartialImages imagesOf(Table table) {
        return cached(images, table.name(), known -> known.isFor(table), () -> new PartialImages(table));
    }

    private static <K, T> T cached(Map<K, T> cache, K key, Predicate<T> fits, Supplier<T> maker) {
        T found = cache.get(key);
        if (found == null || !fits.test(found)) {
            if (cache.size() >= MOST_TABLES) {
                cache.clear();
            }
            found = maker.get();
            cache.put(key, found);
        }
        return found;
    }
}
