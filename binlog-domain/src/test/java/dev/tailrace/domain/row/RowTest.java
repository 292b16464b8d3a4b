package dev.tailrace.domain.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowTest {
    @Test
    void anAbsentColumnIsToldFromNull() {
        Column known = new Column(0, "Known", DataType.of(TypeName.INT), true);
        Row row = row(
                visitor -> visitor.visitNull(known), known, new Column(1, "absent", DataType.of(TypeName.INT), true));

        assertThat(row.toMap()).containsOnlyKeys("Known");
        assertThat(row.get("KNOWN")).isNull();
        assertThatThrownBy(() -> row.get("absent"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("lacks absent");
        assertThatThrownBy(() -> row.get("typo"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("[Known, absent]");
    }

    @Test
    void theMapAnswersAsAnOrdinaryOneWhicheverColumnsAreNullOrAbsent() {
        Random random = new Random(1);
        Column[] columns = IntStream.range(0, 6)
                .mapToObj(i -> new Column(i, "c" + (5 - i), DataType.of(TypeName.INT), true))
                .toArray(Column[]::new);
        for (int trial = 0; trial < 200; trial++) {
            Map<String, Object> expected = new LinkedHashMap<>();
            Map<String, Object> map = row(
                            visitor -> Stream.of(columns).forEach(column -> {
                                int choice = random.nextInt(3);
                                if (choice == 0) {
                                    expected.put(column.name(), null);
                                    visitor.visitNull(column);
                                } else if (choice == 1) {
                                    expected.put(column.name(), (long) column.index());
                                    visitor.visitLong(column, column.index());
                                }
                            }),
                            columns)
                    .toMap();

            assertThat(map).isEqualTo(expected).hasSameHashCodeAs(expected).hasToString(expected.toString());
            for (Object key : Arrays.asList("c0", "c2", "c5", "C5", "c6", 5, null)) {
                assertThat(map.containsKey(key)).isEqualTo(expected.containsKey(key));
                assertThat(map.get(key)).isEqualTo(expected.get(key));
            }
            assertThatThrownBy(() -> map.put("c0", 1)).isInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    void aColumnGivesOneClassWhateverItsValue() {
        Column unsigned = column(TypeName.BIGINT, 0, true);
        Column decimal = column(TypeName.DECIMAL, 2, false);
        Column signed = column(TypeName.BIGINT, 0, false);

        assertThat(value(unsigned, visitor -> visitor.visitLong(unsigned, 1))).isEqualTo(BigInteger.ONE);
        assertThat(value(unsigned, visitor -> visitor.visitUnsignedLong(unsigned, -1)))
                .isEqualTo(new BigInteger("18446744073709551615"));
        assertThat(value(signed, visitor -> visitor.visitLong(signed, -1))).isEqualTo(-1L);
        assertThat(value(decimal, visitor -> visitor.visitDecimal(decimal, -50)))
                .isEqualTo(new BigDecimal("-0.50"));
    }

    @Test
    void datesAndTimesKeepTheirFieldsAndScale() {
        Column c = column(TypeName.DATETIME, 3, false);

        assertThat(value(c, visitor -> visitor.visitDate(c, 2021, 2, 31))).isEqualTo("2021-02-31");
        assertThat(value(c, visitor -> visitor.visitDateTime(c, 44, 0, 0, 1, 2, 3, 40_000)))
                .isEqualTo("0044-00-00 01:02:03.040");
        assertThat(value(c, visitor -> visitor.visitTime(c, -70_000))).isEqualTo("-00:00:00.070");
        assertThat(value(c, visitor -> visitor.visitTime(c, 3_020_399_000_000L)))
                .isEqualTo("838:59:59.000");
        assertThat(value(c, visitor -> visitor.visitTimestamp(c, 0xFFFF_FFFFL, 120_000)))
                .isEqualTo("2106-02-07T06:28:15.120Z");
        assertThat(value(c, visitor -> visitor.visitTimestamp(c, 0, 0))).isEqualTo("0000-00-00T00:00:00Z");
        assertThat(value(c, visitor -> visitor.visitTimestamp(c, 0, 1000))).isEqualTo("1970-01-01T00:00:00.001Z");
    }

    @Test
    void valuesAreCutFromTheirArraysAndKeepSurrogates() {
        Column c = new Column(0, "c", new DataType(TypeName.SET, 0, 0, false, "latin1", List.of("x", "y", "z")), true);
        byte[] bytes = HexFormat.of().parseHex("00eda08041ff");

        assertThat(value(c, visitor -> visitor.visitText(c, bytes, 1, 5))).isEqualTo("\uD800A\uFFFD");
        assertThat(value(c, visitor -> visitor.visitBytes(c, bytes, 4, 1))).isEqualTo(new byte[] {0x41});
        assertThat(value(c, visitor -> visitor.visitGeometry(c, 4326, bytes, 4, 1)))
                .isEqualTo(new Geometry(4326, new byte[] {0x41}, 0, 1));
        assertThat(value(c, visitor -> visitor.visitSet(c, 0b101))).isEqualTo(List.of("x", "z"));
    }

    private static Column column(TypeName name, int scale, boolean unsigned) {
        return new Column(0, "c", new DataType(name, 0, scale, unsigned, "", List.of()), true);
    }

    private static Object value(Column column, Consumer<ValueVisitor> values) {
        return row(values, column).get(column.name());
    }

    private static Row row(Consumer<ValueVisitor> values, Column... columns) {
        return new Row() {
            @Override
            public Table table() {
                return new Table(new TableName("d", "t"), List.of(columns), List.of(), true);
            }

            @Override
            public void accept(ValueVisitor visitor) {
                values.accept(visitor);
            }
        };
    }
}
