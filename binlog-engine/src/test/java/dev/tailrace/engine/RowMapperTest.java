package dev.tailrace.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tailrace.domain.row.Geometry;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RowMapperTest {
    private static final String AN_ID = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
    private static final Cell NULL = new Cell(DataType.of(TypeName.INT), ValueVisitor::visitNull);
    private static final Cell LARGEST = new Cell(
            new DataType(TypeName.BIGINT, 0, 0, true, "", List.of()),
            (out, column) -> out.visitUnsignedLong(column, -1));
    private static final Cell PRICE = new Cell(
            new DataType(TypeName.DECIMAL, 10, 2, false, "", List.of()),
            (out, column) -> out.visitDecimal(column, 1250));
    private static final Cell FLAGS = new Cell(
            new DataType(TypeName.SET, 0, 0, false, "", List.of("new", "lost", "paid")),
            (out, column) -> out.visitSet(column, 0b101));
    private static final Cell TENTH =
            new Cell(DataType.of(TypeName.DOUBLE), (out, column) -> out.visitDouble(column, 0.1));
    private static final Cell BYTES =
            new Cell(DataType.of(TypeName.BLOB), (out, column) -> out.visitBytes(column, new byte[] {0, -1}, 0, 2));
    private static final Cell NOON = new Cell(
            fractional(TypeName.DATETIME), (out, column) -> out.visitDateTime(column, 2027, 1, 31, 12, 0, 0, 123_456));
    private static final Cell STAMP =
            new Cell(fractional(TypeName.TIMESTAMP), (out, column) -> out.visitTimestamp(column, 60, 1));

    enum Status {
        NEW,
        PAID
    }

    record Address(String city, int floor, LocalDate since) {}

    record AsBoolean(boolean value) {}

    record AsByte(byte value) {}

    record AsInt(int value) {}

    record AsLong(Long value) {}

    record AsBigInteger(BigInteger value) {}

    record AsDecimal(BigDecimal value) {}

    record AsFloat(float value) {}

    record AsDouble(double value) {}

    record AsString(String value) {}

    record AsBytes(byte[] value) {}

    record AsUuid(UUID value) {}

    record AsStatus(Status value) {}

    record AsStatuses(Set<Status> value) {}

    record AsLabels(List<String> value) {}

    record AsDate(LocalDate value) {}

    record AsDateTime(LocalDateTime value) {}

    record AsInstant(Instant value) {}

    record AsOffset(OffsetDateTime value) {}

    record AsTime(LocalTime value) {}

    record AsDuration(Duration value) {}

    record AsAddress(Address value) {}

    record AsMap(Map<String, Object> value) {}

    record AsTree(JsonNode value) {}

    record AsGeometry(Geometry value) {}

    record AsVector(float[] value) {}

    static Stream<Arguments> fits() {
        byte[] wkb = {1, 2};
        float[] vector = {0.1f, Float.NaN, -0f};
        return Stream.of(
                arguments(number(1), new AsBoolean(true)),
                arguments(number(-128), new AsByte((byte) -128)),
                arguments(NULL, new AsLong(null)),
                arguments(NULL, new AsTree(null)),
                arguments(LARGEST, new AsBigInteger(new BigInteger("18446744073709551615"))),
                arguments(PRICE, new AsDecimal(new BigDecimal("12.50"))),
                arguments(TENTH, new AsDouble(0.1)),
                arguments(
                        new Cell(DataType.of(TypeName.FLOAT), (out, column) -> out.visitFloat(column, 0.1f)),
                        new AsFloat(0.1f)),
                arguments(text(" Zoë "), new AsString(" Zoë ")),
                arguments(text(AN_ID), new AsUuid(UUID.fromString(AN_ID))),
                arguments(text("paid"), new AsStatus(Status.PAID)),
                arguments(FLAGS, new AsStatuses(Set.of(Status.NEW, Status.PAID))),
                arguments(FLAGS, new AsLabels(List.of("new", "paid"))),
                arguments(BYTES, new AsBytes(new byte[] {0, -1})),
                arguments(date(2027, 1, 31), new AsDate(LocalDate.of(2027, 1, 31))),
                arguments(date(0, 0, 0), new AsString("0000-00-00")),
                arguments(NOON, new AsDateTime(LocalDateTime.parse("2027-01-31T12:00:00.123456"))),
                arguments(STAMP, new AsInstant(Instant.ofEpochSecond(60, 1000))),
                arguments(STAMP, new AsOffset(OffsetDateTime.parse("1970-01-01T00:01:00.000001Z"))),
                arguments(time(Duration.ofMillis(-10)), new AsDuration(Duration.ofMillis(-10))),
                arguments(time(Duration.ofMinutes(-50_281)), new AsDuration(Duration.ofMinutes(-50_281))),
                arguments(time(Duration.ofHours(12)), new AsTime(LocalTime.NOON)),
                arguments(
                        text("{\"city\": \"Leeds\", \"floor\": 2, \"since\": \"2020-02-29\", \"other\": []}"),
                        new AsAddress(new Address("Leeds", 2, LocalDate.of(2020, 2, 29)))),
                arguments(
                        text("{\"rate\": 0.12345678901234567890}"),
                        new AsMap(Map.of("rate", new BigDecimal("0.12345678901234567890")))),
                arguments(
                        new Cell(
                                DataType.of(TypeName.POINT),
                                (out, column) -> out.visitGeometry(column, 4326, wkb, 0, 2)),
                        new AsGeometry(new Geometry(4326, wkb, 0, 2))),
                arguments(
                        new Cell(DataType.of(TypeName.VECTOR), (out, column) -> out.visitVector(column, vector)),
                        new AsVector(vector)));
    }

    @ParameterizedTest
    @MethodSource("fits")
    void aValueThatFitsArrivesExactly(Cell cell, Record expected) {
        assertThat((Record) RowMapper.of(expected.getClass()).map(row(Map.of("value", cell))))
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(expected);
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                arguments(NULL, AsInt.class),
                arguments(number(2), AsBoolean.class),
                arguments(number(200), AsByte.class),
                arguments(number(1L << 31), AsInt.class),
                arguments(number(0), AsStatus.class),
                arguments(LARGEST, AsLong.class),
                arguments(PRICE, AsLong.class),
                arguments(PRICE, AsDouble.class),
                arguments(TENTH, AsFloat.class),
                arguments(TENTH, AsInt.class),
                arguments(text("7"), AsInt.class),
                arguments(text("secret"), AsStatus.class),
                arguments(text("1"), AsStatus.class),
                arguments(text(""), AsStatus.class),
                arguments(text("secretAA"), AsBytes.class),
                arguments(text("secretAAAAAAAAAAAAAAAA=="), AsUuid.class),
                arguments(BYTES, AsString.class),
                arguments(FLAGS, AsString.class),
                arguments(date(0, 0, 0), AsDate.class),
                arguments(date(2027, 2, 31), AsDate.class),
                arguments(NOON, AsDate.class),
                arguments(NOON, AsInstant.class),
                arguments(STAMP, AsDateTime.class),
                arguments(new Cell(STAMP.type(), (out, column) -> out.visitTimestamp(column, 0, 0)), AsInstant.class),
                arguments(time(Duration.ofHours(24)), AsTime.class),
                arguments(time(Duration.ofHours(-1)), AsTime.class),
                arguments(text("secret"), AsTree.class),
                arguments(text(""), AsTree.class),
                arguments(text("{} {}"), AsTree.class),
                arguments(text("\"secret\""), AsAddress.class),
                arguments(text("{\"city\": \"secret\"}"), AsAddress.class),
                arguments(text("{\"floor\": 1.5}"), AsAddress.class),
                arguments(text("{\"floor\": 4294967296}"), AsAddress.class),
                arguments(text("{\"floor\": 1, \"since\": \"secret\"}"), AsAddress.class));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void aValueThatDoesNotFitIsRefusedByItsColumnsName(Cell cell, Class<? extends Record> type) {
        assertThatThrownBy(() -> RowMapper.of(type).map(row(Map.of("VALUE_", cell))))
                .isInstanceOf(RowMappingException.class)
                .hasMessageContainingAll("shop.orders", "column VALUE_")
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void componentsFindTheirColumnsInEachTable() {
        record Order(
                int customerId,
                @JsonProperty("e-mail") String email,
                @JsonIgnore String note) {}
        RowMapper<Order> orders = RowMapper.of(Order.class);

        assertThat(orders.map(row(Map.of("customer_id", number(7), "e-mail", text("a"), "other", NULL))))
                .isEqualTo(new Order(7, "a", null));
        assertThat(orders.map(row(Map.of("customer_id", number(7), "customerId", number(8), "E-Mail", text("b")))))
                .isEqualTo(new Order(8, "b", null));
    }

    @Test
    void aComponentWithoutExactlyOneColumnIsRefused() {
        RowMapper<AsLong> mapper = RowMapper.of(AsLong.class);

        assertThatThrownBy(() -> mapper.map(row(Map.of("other", NULL))))
                .hasMessageContainingAll("shop.orders", "No column", "Long value", "[other]");
        assertThatThrownBy(() -> mapper.map(row(Map.of("_value", NULL, "value_", NULL))))
                .hasMessageContaining("More than one column");
    }

    @Test
    void aColumnThatTheImageLacksIsNotTakenForNull() {
        Row minimal = row(Map.of("value", new Cell(NULL.type(), (out, column) -> {})));

        assertThatThrownBy(() -> RowMapper.of(AsLong.class).map(minimal))
                .isInstanceOf(RowMappingException.class)
                .hasMessageContainingAll("shop.orders", "lacks value", "binlog_row_image");
    }

    @Test
    void aConstructorsRefusalIsTheCause() {
        record Checked(String value) {
            Checked {
                throw new IllegalStateException(value);
            }
        }

        assertThatThrownBy(() -> RowMapper.of(Checked.class).map(row(Map.of("value", text("secret")))))
                .hasMessageNotContaining("secret")
                .hasCauseInstanceOf(IllegalStateException.class);
    }

    private static Cell number(long value) {
        return new Cell(DataType.of(TypeName.BIGINT), (out, column) -> out.visitLong(column, value));
    }

    private static Cell text(String value) {
        byte[] utf8 = value.getBytes(UTF_8);
        return new Cell(DataType.of(TypeName.LONGTEXT), (out, column) -> out.visitText(column, utf8, 0, utf8.length));
    }

    private static Cell date(int year, int month, int day) {
        return new Cell(DataType.of(TypeName.DATE), (out, column) -> out.visitDate(column, year, month, day));
    }

    private static Cell time(Duration span) {
        return new Cell(fractional(TypeName.TIME), (out, column) -> out.visitTime(column, span.toNanos() / 1000));
    }

    private static DataType fractional(TypeName name) {
        return new DataType(name, 0, 6, false, "", List.of());
    }

    private static Row row(Map<String, Cell> cells) {
        List<Column> columns = new ArrayList<>();
        cells.forEach((name, cell) -> columns.add(new Column(columns.size(), name, cell.type(), true)));
        return new CellRow(new Table(new TableName("shop", "orders"), columns, List.of(), true), cells);
    }

    record Cell(DataType type, BiConsumer<ValueVisitor, Column> value) {}

    private record CellRow(Table table, Map<String, Cell> cells) implements Row {
        @Override
        public void accept(ValueVisitor visitor) {
            table.columns().forEach(column -> cells.get(column.name()).value().accept(visitor, column));
        }
    }
}
