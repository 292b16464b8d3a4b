package dev.tailrace.launcher.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.usage.GroupUsage;
import dev.tailrace.domain.usage.Share;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private final Statistics stats = new Statistics(2);

    @Test
    void eachStepHasTheBytesOfItsTimeWhateverTheOrderAndTheSpan() {
        Random random = new Random(1);
        NavigableMap<Long, Long> added = new TreeMap<>();
        for (int i = 1; i < 30 * 20; i++) {
            long time = 1_700_000_000L + random.nextInt(2 << (i / 20)) * (random.nextBoolean() ? 1L : -1L);
            add("t", time, i);
            added.merge(time, (long) i, Long::sum);

            for (Timeline timeline : List.of(stats.timeline.inAtMost(24), stats.timeline)) {
                assertThat(timeline.steps()).hasSizeLessThanOrEqualTo(120);
                assertThat(timeline.steps().values().stream()
                                .mapToLong(Tally::bytes)
                                .sum())
                        .isEqualTo(stats.total.bytes());
                timeline.steps()
                        .forEach((start, step) -> assertThat(step.bytes())
                                .isEqualTo(added.subMap(start, start + timeline.width()).values().stream()
                                        .mapToLong(bytes -> bytes)
                                        .sum()));
            }
        }
    }

    @Test
    void tablesPastTheLimitAreAddedUpTogether() {
        for (int i = 0; i < Statistics.MAX_TABLES + 3; i++) {
            add("t" + i, 1, 10);
        }
        add("t7", 2, 5);
        add("t8", 3, 999_990);
        stats.end(stats.total.bytes(), List.of());

        assertThat(stats.tables()).hasSize(Statistics.MAX_TABLES);
        assertThat(stats.ofFurtherTables.bytes()).isEqualTo(30);
        assertThat(stats.notes()).singleElement().asString().contains("first 100,000 tables");
        assertThat(TextReport.of(stats)).contains("""
                By table
                   Bytes  Share  Inserted  Updated  Deleted                    Table
                  1.0 MB  50.0%         2        0        0  ################  shop.t8
                    15 B   0.0%         2        0        0                    shop.t7
                  1.0 MB  50.0%   100,001        0        0  ################  (other tables)
                """, """
                Largest transactions
                   Bytes  Rows  Took                  Time  Transaction
                  1.0 MB     1   0 s  1970-01-01T00:00:03Z  binlog.000001:3 in shop.t8
                    10 B     1   0 s  1970-01-01T00:00:01Z  binlog.000001:1 in shop.t0
                """);
    }

    private void add(String table, long time, long bytes) {
        Share.Purpose purpose = new Share.Purpose("Write_rows", new TableName("shop", table), ChangeType.INSERT, true);
        Transaction transaction = new Transaction(null, new FilePosition("binlog.000001", time), 1, time);
        stats.add(new GroupUsage(
                GroupUsage.Kind.TRANSACTION, transaction, 0, "", List.of(new Share(purpose, 1, bytes, 1))));
    }
}
