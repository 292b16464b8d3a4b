package dev.tailrace.sink.kafka.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxRouterTest {
    private static final Table TABLE = new Table(
            new TableName("shop", "Outbox"),
            List.of(
                    new Column(0, "id", DataType.of(TypeName.BIGINT), false),
                    new Column(1, "AggregateType", DataType.of(TypeName.VARCHAR), true),
                    new Column(2, "aggregateid", DataType.of(TypeName.VARCHAR), true),
                    new Column(3, "payload", DataType.of(TypeName.BLOB), true),
                    new Column(4, "created", DataType.of(TypeName.TIMESTAMP), true)),
            List.of(),
            true);
    private static final Transaction TRANSACTION = new Transaction(null, new FilePosition("binlog.000001", 4), 1, 0);

    private final Map<String, Object> block = new HashMap<>(Map.of("table", "shop.outbox"));
    private final Map<String, Object> sink = new HashMap<>(Map.of("outbox", block));
    private final List<String> rejected = new ArrayList<>();

    /** Holds only some of a row's columns. */
    private record Partial(Row whole, int... held) implements Row {
        @Override
        public Table table() {
            return TABLE;
        }

        @Override
        public void accept(ValueVisitor visitor) {
            for (int index : held) {
                whole.accept(TABLE.columns().get(index), visitor);
            }
        }
    }

    @Test
    void bytesPassAsTheyAreAndAKeylessRecordGoesToTheFirstPartition() {
        byte[] payload = {0, -1, -128};

        ProducerRecord<byte[], byte[]> record =
                route(null, MemoryRow.of(TABLE, 7, "a", null, payload, null)).orElseThrow();

        assertThat(record.value()).isEqualTo(payload);
        assertThat(record.partition()).isZero();
        assertThat(route(null, row("a", "p")).orElseThrow().partition()).isNull();
    }

    @Test
    void aFixedTopicWithNoKeyAndNoIdNeedsOnlyThePayload() {
        block.putAll(Map.of("topic", "{server}.events", "key-column", "", "id-column", ""));

        assertThat(outbox().table().wanted().get(0).columns()).containsExactly("payload");
        ProducerRecord<byte[], byte[]> record =
                route(null, new Partial(row("a", "p"), 3)).orElseThrow();
        assertThat(record.topic()).isEqualTo("db1.events");
        assertThat(record.headers()).isEmpty();
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {"a b", "größe", "..", "db1.state", "__consumer_offsets"})
    void aRowThatNamesNoUsableTopicIsRejected(String value) {
        block.put("topic", "{route}");

        assertThat(route(null, row(value, "p"))).isEmpty();
        assertThat(rejected).singleElement().asString().contains("AggregateType");
    }

    @Test
    void aTimestampComesFromADateOrFromMilliseconds() {
        block.put("timestamp-column", "created");
        assertThat(timestampOf("1970-01-01T00:00:01.2349Z")).contains(1234L);
        assertThat(timestampOf("0000-00-00T00:00:00Z")).isEmpty();
        assertThat(rejected).singleElement().asString().contains("created holds no real time");

        block.put("timestamp-column", "id");
        assertThat(timestampOf(null)).contains(7L);

        block.put("timestamp-column", "payload");
        assertThatThrownBy(() -> timestampOf(null))
                .hasMessageContaining("BLOB, which cannot serve for outbox.timestamp-column");
    }

    @Test
    void anInsertThatLacksAColumnIsRejected() {
        assertThat(route(null, new Partial(row("a", "p"), 0, 1, 3))).isEmpty();
        assertThat(rejected).singleElement().asString().contains("aggregateid", "binlog_row_image = FULL");
    }

    @Test
    void anUpdateMattersOnlyIfItChangesTheRecord() {
        Row old = row("a", "old");
        Row marked = MemoryRow.of(TABLE, 7, "a", "k", "old".getBytes(UTF_8), "2027-01-01T00:00:00Z");
        assertThat(route(old, marked)).isEmpty();
        assertThat(route(new Partial(old, 0), new Partial(marked, 4))).isEmpty();
        assertThat(rejected).isEmpty();

        assertThat(route(old, row("a", "new"))).isEmpty();
        assertThat(route(new Partial(old, 0), new Partial(old, 3))).isEmpty();
        assertThat(rejected)
                .hasSize(2)
                .allMatch(reason -> reason.contains("changed its column payload. Set outbox.updates"));

        block.put("updates", "ignore");
        assertThat(route(old, row("a", "new"))).isEmpty();

        block.put("updates", "publish");
        assertThat(route(old, marked)).isEmpty();
        assertThat(route(old, new Partial(row("a", "new"), 3)).orElseThrow().value())
                .asString(UTF_8)
                .isEqualTo("new");
        assertThat(rejected).hasSize(2);
    }

    @Test
    void itTakesTheRowsAndMarkersOfItsTableButNotItsDdl() {
        Items items = new Items();
        assertThat(new OutboxRouter(outbox()).takes(items.insert(1, "a"))).isFalse();

        block.put("table", "?SHOP.it\\ems");
        OutboxRouter router = new OutboxRouter(outbox());
        SnapshotMarker marker = items.marker(ChangeType.SNAPSHOT_START);
        assertThat(Stream.<ChangeEvent>of(items.delete(1), marker))
                .allMatch(event ->
                        router.takes(event) && router.route(event, null).isEmpty());
        assertThat(router.takes(items.alter())).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table          | outbox          | must be one database.table
            table          | shard_*.outbox  | must be one database.table
            topic          | out.{type}      | may have {route}
            topic          | {server}.state  | cannot be the state topic
            payload-column | ''              | must name a column
            payload        | body            | is not one of
            """)
    void aWrongSettingIsRefused(String key, String value, String why) {
        block.put(key, value);

        assertThatThrownBy(this::outbox)
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(key, why);
    }

    @Test
    void settingsThatContradictEachOtherAreRefused() {
        block.put("headers", Map.of("id", "aggregateid"));
        assertThatThrownBy(this::outbox).hasMessageContaining("is the header that id-column gives");

        block.putAll(Map.of("topic", "events", "route-column", "kind"));
        assertThatThrownBy(this::outbox).hasMessageContaining("route-column is not used");

        sink.put("statements", "deliver");
        assertThatThrownBy(this::outbox).hasMessageContaining("statements would let an insert");
    }

    private Optional<Long> timestampOf(String created) {
        return route(null, MemoryRow.of(TABLE, 7, "a", "k", null, created)).map(ProducerRecord::timestamp);
    }

    private static Row row(String type, String payload) {
        return MemoryRow.of(TABLE, 7, type, "k", payload.getBytes(UTF_8), null);
    }

    private Optional<ProducerRecord<byte[], byte[]>> route(Row before, Row after) {
        ChangeType type = before == null ? ChangeType.INSERT : ChangeType.UPDATE;
        RowChange change = new RowChange(type, TABLE, before, after, null, TRANSACTION, 0, 0, 0, true);
        return new OutboxRouter(outbox()).route(change, (event, reason) -> rejected.add(reason));
    }

    private Outbox outbox() {
        return Outbox.from(new MapSettings(sink), "db1", "db1.state").orElseThrow();
    }
}
