package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordEncoderTest {
    private final Items items = new Items();

    @Test
    void aChangeOfKeyIsADeleteAndAnInsertUnderEachFormatsKeys() {
        items.insert(1, "a");
        RowChange move = items.update(1, 2, "b");

        assertThat(summary(Map.of(), move)).containsExactly("DELETE {\"id\":1}", "INSERT {\"id\":2}");
        assertThat(summary(Map.of("format", "debezium"), move))
                .containsExactly("DELETE {\"id\":1}", "tombstone {\"id\":1}", "INSERT {\"id\":2}");
        assertThat(summary(Map.of("format", "debezium", "tombstones", false), move))
                .containsExactly("DELETE {\"id\":1}", "INSERT {\"id\":2}");
        assertThat(summary(Map.of("format", "maxwell"), move))
                .containsExactly(
                        "DELETE {\"database\":\"shop\",\"table\":\"items\",\"pk.id\":1}",
                        "INSERT {\"database\":\"shop\",\"table\":\"items\",\"pk.id\":2}");
    }

    @Test
    void tablesThatShareAnEncoderKeepTheirOwnNamesAndColumns() {
        Map<String, Object> settings = Map.of("format", "debezium");
        RecordEncoder shared = encoder(settings);
        Column id = Items.TABLE.columns().get(0);
        List<Table> tables = IntStream.range(0, 1100)
                .mapToObj(n -> new Table(
                        new TableName("db" + n % 7, "t" + n),
                        List.of(new Column(0, "c" + n, id.type(), false)),
                        List.of(),
                        true))
                .toList();
        Transaction transaction = items.insert(1, "a").transaction();

        for (int n = 0; n < 2 * tables.size(); n++) {
            Table table = tables.get(n % tables.size());
            RowChange insert = new RowChange(
                    ChangeType.INSERT, table, null, MemoryRow.of(table, n), null, transaction, 0, 0, 0, true);

            assertThat(new String(shared.encode(insert).get(0).value(), UTF_8))
                    .contains(
                            "\"after\":{\"" + table.columns().get(0).name() + "\":" + n + "}",
                            "\"db\":\"" + insert.database() + "\"",
                            "\"table\":\"" + insert.table() + "\"");
        }
    }

    @Test
    void aRowWithoutAKeyHasNoTombstone() {
        Table keyless = new Table(Items.TABLE.name(), Items.TABLE.columns(), List.of(), true);
        Transaction transaction = items.insert(1, "a").transaction();
        RowChange delete = new RowChange(
                ChangeType.DELETE, keyless, MemoryRow.of(keyless, 1, "a"), null, null, transaction, 0, 0, 0, true);

        assertThat(summary(Map.of("format", "debezium"), delete)).containsExactly("DELETE null");
    }

    @Test
    void ddlIsKeptApartFromRowsOrLeftOut() {
        assertThat(encoder(Map.of("format", "debezium")).encode(items.alter()))
                .extracting(KeyedRecord::aboutRows)
                .containsExactly(false);
        assertThat(summary(Map.of("format", "debezium", "ddl", false), items.alter()))
                .isEmpty();
        assertThat(summary(Map.of("format", "maxwell"), items.alter())).isEmpty();
    }

    @Test
    void aValueTooLongToHoldIsItsLineWithoutTheEnd() throws IOException {
        RowChange insert = items.insert(1, "é\n".repeat(3_000_000));
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        EventWriter writer = JsonFormat.DEFAULT.newWriter(line);
        writer.write(insert);
        writer.flush();

        byte[] value = encoder(Map.of()).encode(insert).get(0).value();

        assertThat(Arrays.mismatch(value, line.toByteArray()))
                .isEqualTo(value.length)
                .isEqualTo(line.size() - 1);
    }

    @Test
    void anOptionOfAnotherFormatIsRefused() {
        assertThatThrownBy(() -> encoder(Map.of("format", "maxwell", "decimals", "string")))
                .hasMessageContaining("does not apply to format = maxwell");
    }

    private static RecordEncoder encoder(Map<String, ?> settings) {
        return JsonFormat.from(new MapSettings(settings)).newRecordEncoder();
    }

    private static List<String> summary(Map<String, ?> settings, ChangeEvent event) {
        return encoder(settings).encode(event).stream()
                .map(record ->
                        (record.value() == null ? "tombstone" : record.event().type()) + " "
                                + (record.key() == null ? null : new String(record.key(), UTF_8)))
                .toList();
    }
}
