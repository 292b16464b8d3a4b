package dev.tailrace.connect.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tailrace.connect.LeastSettings;
import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private final Items items = new Items();
    private final Messages messages = LeastSettings.messages();

    @Test
    void aKeyChangeIsADeleteATombstoneAndAnInsertThatNameEachOther() {
        items.insert(1, "old");

        List<Message> records = messages.of(items.update(1, 2, "new"));

        assertThat(records)
                .extracting(
                        Message::topic,
                        record -> keyOf(record).get("id"),
                        record ->
                                record.value() == null ? null : valueOf(record).get("op"))
                .containsExactly(
                        tuple("tailrace.shop.items", 1L, "d"),
                        tuple("tailrace.shop.items", 1L, null),
                        tuple("tailrace.shop.items", 2L, "c"));
        assertThat(records.get(0).headers().lastWithName("__debezium.newkey").value())
                .isEqualTo(records.get(2).key());
        assertThat(records.get(2).headers().lastWithName("__debezium.oldkey").value())
                .isEqualTo(records.get(0).key());
    }

    @Test
    void tombstonesCanBeLeftOut() {
        items.insert(1, "old");

        assertThat(LeastSettings.messages("tombstones=false").of(items.delete(1)))
                .hasSize(1);
    }

    @Test
    void ddlGoesToOnePartitionOfItsOwnTopic() {
        assertThat(messages.of(items.alter())).singleElement().satisfies(record -> {
            assertThat(record.topic()).isEqualTo("tailrace");
            assertThat(record.partition()).isZero();
            assertThat(valueOf(record).getString("ddl")).startsWith("ALTER TABLE items");
            valueOf(record).validate();
        });
    }

    @Test
    void namesFitKafkaAndAvroAndStayDistinctButColumnsChangeOnlyOnRequest() {
        List<String> names = List.of("a-b", "a_b", "a b", "c$", "1st", "_1st", "名", "所");
        List<Column> columns = IntStream.range(0, names.size())
                .mapToObj(i -> new Column(i, names.get(i), DataType.of(TypeName.INT), true))
                .toList();
        Table table = new Table(new TableName("my-shop", "2 é"), columns, List.of(), true);
        Row row = MemoryRow.of(table, new Object[names.size()]);
        RowChange delete = new RowChange(
                ChangeType.DELETE, table, row, null, null, items.alter().transaction(), 0, 0, 0, true);

        assertThat(messages.of(delete)).singleElement().satisfies(record -> {
            assertThat(record.key()).isNull();
            assertThat(record.topic()).isEqualTo("tailrace.my-shop.2_u0020_u00e9");
            assertThat(valueOf(record).schema().name()).isEqualTo("tailrace.my_shop._2__u00e9.Envelope");
            assertThat(columnsOf(record)).isEqualTo(names);
        });
        assertThat(columnsOf(LeastSettings.messages("avro-field-names=true")
                        .of(delete)
                        .get(0)))
                .containsExactly("a_u002db", "a_b", "a_u0020b", "c_", "_u0031st", "_1st", "_u540d", "_u6240");
    }

    @Test
    void rowsWithoutAKeyShareAPartitionSoThatTheyStayInOrder() {
        Table keyless = new Table(Items.TABLE.name(), Items.TABLE.columns(), List.of(), true);

        assertThat(messages.of(change(null, MemoryRow.of(keyless, 1, "a"))))
                .extracting(Message::partition)
                .containsExactly(0);
        assertThat(messages.of(items.insert(1, "a")).get(0).partition()).isNull();
    }

    @Test
    void aValueThatDebeziumsTypeCannotHoldChangesNoSchemaButStopsWithTheRemedies() {
        RowChange odd = change(null, new Dated(7, 0));

        assertThatThrownBy(() -> messages.of(odd))
                .hasMessageStartingWith(odd.transaction().id())
                .hasMessageContainingAll("dates = string", "unfit-values = string");
        assertThatThrownBy(() -> LeastSettings.messages("partial-images=array").of(odd))
                .hasMessageContaining("dates = string")
                .hasMessageNotContaining("unfit-values");
        Messages exact = LeastSettings.messages("dates=string", "unsigned-bigint=precise");
        assertThat(valueOf(exact.of(change(null, new Dated(-1, 0))).get(0)).schema())
                .isEqualTo(valueOf(exact.of(change(null, new Dated(7, 1))).get(0))
                        .schema());
    }

    @Test
    void onRequestSuchAValueIsAStringInItsOwnRowAlone() {
        Messages lenient = LeastSettings.messages("unfit-values=string");
        Message odd = lenient.of(change(new Dated(-1, 0), new Dated(-1, 1))).get(0);
        Message usual = lenient.of(change(new Dated(7, 1), new Dated(7, 1))).get(0);

        valueOf(odd).validate();
        Struct before = valueOf(odd).getStruct("before");
        Struct after = valueOf(odd).getStruct("after");
        assertThat(keyOf(odd).getString("id")).isEqualTo("18446744073709551615");
        assertThat(before.getString("day")).isEqualTo("1970-02-00");
        assertThat(after.getString("id")).isEqualTo("18446744073709551615");
        assertThat(after.getInt32("day")).isEqualTo(31);
        assertThat(Stream.of(valueOf(odd), before, after, valueOf(usual).getStruct("after")))
                .map(struct -> struct.schema().name().replace("tailrace.shop.dated.", ""))
                .containsExactly("Envelope", "Value_0_1", "Value_0", "Value");
        assertThat(keyOf(usual).getInt64("id")).isEqualTo(7);
    }

    @Test
    void aPartialImageFailsWithTheRemedyAndTheTransactionToSkip() {
        RowChange partial = change(null, new Dated(7, null));

        assertThatThrownBy(() -> messages.of(partial))
                .hasMessageStartingWith(partial.transaction().id())
                .hasMessageContainingAll("partial-images", "binlog_row_image = FULL");
    }

    @Test
    void arraysTellAMissingColumnFromNullUnderOneSchema() {
        Messages arrays = LeastSettings.messages("partial-images=array");

        List<Message> records = Stream.of(new Dated(7, 1), new Dated(7, null), MemoryRow.of(Dated.TABLE, 7, null))
                .map(row -> arrays.of(change(null, row)).get(0))
                .toList();

        assertThat(records)
                .extracting(record -> valueOf(record).getStruct("after").getArray("day"))
                .containsExactly(List.of(31), List.of(), Arrays.asList((Object) null));
        assertThat(records).allSatisfy(record -> {
            valueOf(record).validate();
            assertThat(valueOf(record).schema())
                    .isEqualTo(valueOf(records.get(0)).schema());
            assertThat(keyOf(record).getInt64("id")).isEqualTo(7);
        });
    }

    @Test
    void jsonWithoutSchemasLeavesAMissingColumnOutAndHoldsAnyValue() {
        Messages json = LeastSettings.messages(
                "partial-images=omit",
                "ready-json=true",
                "value.converter=ByteArray",
                "value.converter.schemas.enable=false");

        Message record = json.of(change(new Dated(7, null), new Dated(7, 0))).get(0);

        assertThat((byte[]) record.toRecord(Map.of(), Map.of()).value())
                .asString(UTF_8)
                .startsWith("{\"before\":{\"id\":7},\"after\":{\"id\":7,\"day\":\"1970-02-00\"},");
    }

    private static Struct keyOf(Message record) {
        return (Struct) record.key();
    }

    private static Struct valueOf(Message record) {
        return (Struct) record.value();
    }

    private RowChange change(Row before, Row after) {
        ChangeType type = before == null ? ChangeType.INSERT : ChangeType.UPDATE;
        return new RowChange(
                type, after.table(), before, after, null, items.alter().transaction(), 0, 0, 0, true);
    }

    /** @param day of February 1970; null if the image lacks the column */
    private record Dated(long id, Integer day) implements Row {
        static final Column ID = new Column(0, "id", new DataType(TypeName.BIGINT, 0, 0, true, null, List.of()), false);
        static final Column DAY = new Column(1, "day", DataType.of(TypeName.DATE), true);
        static final Table TABLE = new Table(new TableName("shop", "dated"), List.of(ID, DAY), List.of(ID), true);

        @Override
        public Table table() {
            return TABLE;
        }

        @Override
        public void accept(ValueVisitor visitor) {
            if (id < 0) {
                visitor.visitUnsignedLong(ID, id);
            } else {
                visitor.visitLong(ID, id);
            }
            if (day != null) {
                visitor.visitDate(DAY, 1970, 2, day);
            }
        }
    }

    private static List<String> columnsOf(Message record) {
        Struct before = valueOf(record).getStruct("before");
        return before.schema().fields().stream().map(Field::name).toList();
    }
}
