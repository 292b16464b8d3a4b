package dev.tailrace.sink.sql.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.sink.sql.destination.RowStatements;
import dev.tailrace.sink.sql.destination.Session;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random histories, reduced and applied to a table that has a second unique key, must leave it as the source is. */
class KeyedRowsTest {
    private static final List<Column> COLUMNS = IntStream.range(0, 3)
            .mapToObj(i -> new Column(i, List.of("id", "seat", "note").get(i), DataType.of(TypeName.INT), false))
            .toList();
    private static final Table TABLE = new Table(new TableName("d", "t"), COLUMNS, COLUMNS.subList(0, 1), true);

    private final Map<Long, Map<Column, Long>> source = new TreeMap<>();
    private final Map<Long, Map<Column, Long>> target = new TreeMap<>();

    private record Image(Map<Column, Long> values) implements Row {
        @Override
        public Table table() {
            return TABLE;
        }

        @Override
        public void accept(ValueVisitor visitor) {
            COLUMNS.stream()
                    .filter(values::containsKey)
                    .forEach(column -> visitor.visitLong(column, values.get(column)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, false",
        "true, false, false",
        "true, false, true",
        "false, true, false",
        "true, true, true"
    })
    void theTargetEndsUpEqual(boolean partialImages, boolean otherColumns, boolean untidy) {
        Random random = new Random(1);
        // Only whole rows, or patches one at a time, are meant to get past a second unique key.
        Statements statements = new Statements(untidy || !(partialImages || otherColumns));
        StaleTables stale = new StaleTables(null);
        if (untidy) {
            stale.noteUntidy(TABLE.name());
        }
        Session unused = (Session) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Session.class}, (any, method, arguments) -> null);
        try (Applier applier = new Applier("test", unused)) {
            KeyedRows rows = new KeyedRows(new TableSender(TABLE, statements, applier, stale), TABLE, otherColumns);
            for (int batch = 0; batch < 300; batch++) {
                for (int left = random.nextInt(20); left > 0; left--) {
                    change(random, rows, partialImages);
                }
                rows.flush();
                applier.idle();
                assertThat(target).isEqualTo(source);
            }
        }
    }

    private void change(Random random, KeyedRows rows, boolean partial) {
        long id = random.nextInt(5);
        Map<Column, Long> before = source.remove(id);
        Map<Column, Long> set = before == null
                ? Map.of(COLUMNS.get(0), id, COLUMNS.get(1), id, COLUMNS.get(2), 0L)
                : Map.of(COLUMNS.get(random.nextInt(3)), (long) random.nextInt(7));
        Map<Column, Long> after = new HashMap<>(before == null ? set : before);
        after.putAll(set);
        Row old = before == null ? null : new Image(partial ? Map.of(COLUMNS.get(0), id) : before);
        if (before != null && random.nextInt(4) == 0) {
            rows.delete(old);
        } else if (source.containsKey(after.get(COLUMNS.get(0))) || hasSeat(source, after)) {
            source.compute(id, (any, none) -> before);
        } else {
            source.put(after.get(COLUMNS.get(0)), after);
            if (old == null) {
                rows.insert(new Image(after), false);
            } else {
                rows.update(old, new Image(set).over(old));
            }
        }
    }

    private static boolean hasSeat(Map<Long, Map<Column, Long>> table, Map<Column, Long> row) {
        return table.values().stream()
                .anyMatch(other -> other.get(COLUMNS.get(1)).equals(row.get(COLUMNS.get(1))));
    }

    private final class Statements implements RowStatements {
        private final boolean uniqueSeats;

        Statements(boolean uniqueSeats) {
            this.uniqueSeats = uniqueSeats;
        }

        @Override
        public Runnable insert(List<Row> rows) {
            return () -> rows.forEach(row -> put(new HashMap<>(), COLUMNS, row));
        }

        @Override
        public Runnable insertMissing(List<Row> rows) {
            return () -> insert(rows.stream()
                            .filter(row -> !target.containsKey(row.get("id")))
                            .toList())
                    .run();
        }

        @Override
        public Runnable delete(List<Row> keys) {
            return () -> keys.forEach(row -> target.remove(row.get("id")));
        }

        @Override
        public Runnable deleteEqual(List<Row> rows, List<Integer> counts) {
            throw new AssertionError("The table has a key.");
        }

        @Override
        public Runnable update(List<Row> keys, List<Column> columns, List<Row> values) {
            return () -> IntStream.range(0, keys.size())
                    .forEach(i -> put(target.remove(keys.get(i).get("id")), columns, values.get(i)));
        }

        private void put(Map<Column, Long> row, List<Column> columns, Row values) {
            columns.forEach(column -> row.put(column, (Long) values.get(column.name())));
            assertThat(uniqueSeats && hasSeat(target, row))
                    .as("a second row with its seat")
                    .isFalse();
            assertThat(target.put(row.get(COLUMNS.get(0)), row)).isNull();
        }
    }
}
