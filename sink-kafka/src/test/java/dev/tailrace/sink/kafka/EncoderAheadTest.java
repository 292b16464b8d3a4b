package dev.tailrace.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.row.Row;
import dev.tailrace.json.JsonFormat;
import dev.tailrace.json.KeyedRecord;
import dev.tailrace.json.RecordEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncoderAheadTest {
    private final Items items = new Items();

    @AutoClose
    final EncoderAhead encoder = new EncoderAhead(JsonFormat.DEFAULT);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 127, 128, 20_000})
    void eachEventComesWithItsOwnRecordsInOrder(int count) {
        List<ChangeEvent> events = items.churn(new Random(count), count);
        List<ChangeEvent> seen = new ArrayList<>();
        RecordEncoder alone = JsonFormat.DEFAULT.newRecordEncoder();

        encoder.encode(events, (event, records) -> {
            seen.add(event);
            assertThat(values(records)).isEqualTo(values(alone.encode(event)));
        });

        assertThat(seen).isEqualTo(events);
    }

    @Test
    void largeRecordsAreNotEncodedFarAhead() {
        AtomicInteger encoded = new AtomicInteger();
        AtomicInteger taken = new AtomicInteger();
        String large = "x".repeat(EncoderAhead.SLICE_BYTES / 4);

        encoder.encode(
                rows(200, id -> {
                    encoded.set(Math.max(encoded.get(), id + 1));
                    return large;
                }),
                (event, records) ->
                        assertThat(encoded.get() - taken.getAndIncrement()).isLessThanOrEqualTo(8));

        assertThat(taken).hasValue(200);
    }

    @Test
    void aDamagedValueFarIntoTheListFailsAsItself() {
        List<ChangeEvent> events = rows(20_000, id -> {
            if (id == 15_000) {
                throw new DecodeException("Damaged.");
            }
            return "sound";
        });

        assertThatThrownBy(() -> encoder.encode(events, (event, records) -> {}))
                .isInstanceOf(DecodeException.class)
                .hasMessageContaining("Damaged.");
    }

    /** Each name is asked for only when its row is encoded. */
    private List<ChangeEvent> rows(int count, IntFunction<String> names) {
        Transaction transaction = items.insert(0, "").transaction();
        List<ChangeEvent> rows = new ArrayList<>();
        IntStream.range(0, count).forEach(id -> {
            Object name = new Object() {
                @Override
                public String toString() {
                    return names.apply(id);
                }
            };
            Row row = MemoryRow.of(Items.TABLE, id, name);
            rows.add(new RowChange(ChangeType.INSERT, Items.TABLE, null, row, null, transaction, 0, id, id, false));
        });
        return rows;
    }

    private static List<String> values(List<KeyedRecord> records) {
        return records.stream().map(record -> new String(record.value(), UTF_8)).toList();
    }
}
