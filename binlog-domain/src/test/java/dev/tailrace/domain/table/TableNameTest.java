package dev.tailrace.domain.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableNameTest {
    @Test
    void numberedTablesInNumberedDatabasesSeldomShareAHash() {
        IntStream hashes = IntStream.range(0, 100_000)
                .map(i -> new TableName("shard_" + i / 1000, "orders_" + i % 1000).hashCode());

        assertThat(hashes.distinct().count()).isGreaterThan(99_000);
    }
}
