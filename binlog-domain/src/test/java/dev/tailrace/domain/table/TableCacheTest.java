package dev.tailrace.domain.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TableCacheTest {
    private int preparations;

    private final TableCache<Object> cache = new TableCache<>() {
        @Override
        protected Object prepare(Table table) {
            preparations++;
            return new Object();
        }
    };

    @Test
    void eachShapeIsPreparedOnceHoweverManyTablesTakeTurns() {
        List<Table> tables =
                IntStream.range(0, 100_000).mapToObj(TableCacheTest::table).toList();

        tables.forEach(cache::get);
        tables.forEach(cache::get);
        assertThat(preparations).isEqualTo(tables.size());

        assertThat(cache.get(tables.get(0))).isNotSameAs(cache.get(table(0)));
    }

    @Test
    @Timeout(60)
    void whatWasPreparedGoesWithItsTable() throws InterruptedException {
        WeakReference<Object> prepared = new WeakReference<>(cache.get(table(0)));

        for (int next = 1; !prepared.refersTo(null); next++) {
            cache.get(table(next));
            System.gc();
            Thread.sleep(1);
        }

        assertThat(prepared.get()).isNull();
    }

    private static Table table(int number) {
        return new Table(new TableName("d", "t" + number), List.of(), List.of(), true);
    }
}
