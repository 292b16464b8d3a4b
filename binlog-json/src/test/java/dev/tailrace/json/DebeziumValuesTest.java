package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** The values and options that the comparison with Debezium itself does not reach. */
class DebeziumValuesTest {
    private static final Transaction TRANSACTION = new Transaction(null, new FilePosition("log.000001", 4), 1, 0);

    private record OneValue(Table table, BiConsumer<ValueVisitor, Column> value) implements Row {
        @Override
        public void accept(ValueVisitor visitor) {
            value.accept(visitor, table.columns().get(0));
        }
    }

    @Test
    void aDecimalIsItsShortestTwosComplement() {
        for (int shift = 0; shift < 60; shift++) {
            long edge = 1L << shift;
            for (long unscaled : new long[] {edge - 1, edge, -edge, -edge - 1}) {
                String expected = Base64.getEncoder()
                        .encodeToString(BigInteger.valueOf(unscaled).toByteArray());

                assertThat(spelled(Map.of(), TypeName.DECIMAL, true, (to, column) -> to.visitDecimal(column, unscaled)))
                        .isEqualTo('"' + expected + '"');
            }
        }
    }

    @Test
    void soIsAWideDecimal() {
        Random random = new Random(1);
        for (int bits = 0; bits <= 215; bits++) {
            BigInteger edge = BigInteger.ONE.shiftLeft(bits);
            for (BigInteger number : List.of(edge, edge.subtract(BigInteger.ONE), new BigInteger(bits, random))) {
                for (BigInteger unscaled : List.of(number, number.negate(), number.not())) {
                    byte[] ascii = (" " + new BigDecimal(unscaled, bits % 31).toPlainString()).getBytes(UTF_8);
                    BiConsumer<ValueVisitor, Column> value =
                            (to, column) -> to.visitWideDecimal(column, ascii, 1, ascii.length - 1);

                    assertThat(spelled(Map.of(), TypeName.DECIMAL, true, value))
                            .isEqualTo('"' + Base64.getEncoder().encodeToString(unscaled.toByteArray()) + '"');
                }
            }
        }
    }

    @Test
    void lossyDatesAreNullOrTheStartOf1970() {
        Map<String, ?> lossy = Map.of("dates", "lossy", "schema-block", true);
        BiConsumer<ValueVisitor, Column> day = (to, column) -> to.visitDate(column, 2023, 2, 29);
        BiConsumer<ValueVisitor, Column> instant = (to, column) -> to.visitTimestamp(column, 0, 0);

        assertThat(spelled(lossy, TypeName.DATE, true, day)).isEqualTo("null");
        assertThat(spelled(lossy, TypeName.DATE, false, day)).isEqualTo("0");
        assertThat(spelled(lossy, TypeName.TIMESTAMP, false, instant)).isEqualTo("\"1970-01-01T00:00:00Z\"");
    }

    @Test
    void aTimeThatItsTypeCannotHoldIsTextAndSoFitsNoSchema() {
        BiConsumer<ValueVisitor, Column> negative = (to, column) -> to.visitTime(column, -1_000_000);
        BiConsumer<ValueVisitor, Column> wholeDay = (to, column) -> to.visitTime(column, 86_400_000_000L);
        BiConsumer<ValueVisitor, Column> late = (to, column) -> to.visitDateTime(column, 9999, 12, 31, 23, 59, 59, 0);

        assertThat(spelled(times("connect", false), TypeName.TIME, true, negative))
                .isEqualTo("\"-00:00:01\"");
        assertThat(spelled(times("connect", true), TypeName.TIME, true, wholeDay))
                .isEqualTo("86400000");
        assertThat(spelled(times("isostring", false), TypeName.TIME, true, wholeDay))
                .isEqualTo("\"24:00:00\"");
        assertThat(spelled(times("nanoseconds", false), TypeName.DATETIME, true, late))
                .isEqualTo("\"9999-12-31 23:59:59\"");
        assertThatThrownBy(() -> spelled(times("connect", true), TypeName.TIME, true, negative))
                .hasMessageContaining("Set time-precision to adaptive");
        assertThatThrownBy(() -> spelled(times("nanoseconds", true), TypeName.DATETIME, true, late))
                .hasMessageContaining("time-precision = microseconds");
    }

    private static Map<String, ?> times(String precision, boolean schemaBlock) {
        return Map.of("time-precision", precision, "schema-block", schemaBlock);
    }

    @Test
    void aVectorIsAnArrayOfFloats() {
        assertThat(spelled(
                        Map.of(),
                        TypeName.VECTOR,
                        true,
                        (to, column) -> to.visitVector(column, new float[] {1.5f, -2})))
                .isEqualTo("[1.5,-2.0]");
    }

    @Test
    void anEmptyPointHasNoCoordinatesAndSoFitsNoSchema() {
        BiConsumer<ValueVisitor, Column> empty = (to, column) -> to.visitGeometry(column, 0, new byte[0], 0, 0);

        assertThat(spelled(Map.of(), TypeName.POINT, false, empty)).isEqualTo("{\"wkb\":\"\",\"srid\":null}");
        assertThatThrownBy(() -> spelled(Map.of("schema-block", true), TypeName.POINT, false, empty))
                .hasMessageContaining("The POINT is empty");
    }

    private static String spelled(
            Map<String, ?> options, TypeName type, boolean nullable, BiConsumer<ValueVisitor, Column> value) {
        Map<String, Object> settings = new HashMap<>(options);
        settings.put("format", "debezium");
        Table table = new Table(
                new TableName("d", "t"), List.of(new Column(0, "v", DataType.of(type), nullable)), List.of(), true);
        RowChange insert = new RowChange(
                ChangeType.INSERT, table, null, new OneValue(table, value), null, TRANSACTION, 0, 0, 0, true);
        byte[] bytes = JsonFormat.from(new MapSettings(settings))
                .newRecordEncoder()
                .encode(insert)
                .get(0)
                .value();
        String json = new String(bytes, UTF_8);
        return json.substring(json.indexOf("{\"v\":") + "{\"v\":".length(), json.indexOf("},\"source\":"));
    }
}
