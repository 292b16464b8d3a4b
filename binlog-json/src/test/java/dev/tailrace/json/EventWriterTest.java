package dev.tailrace.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.StatementChange;
import dev.tailrace.domain.change.StatementContext;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.MariaDbGtid;
import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.Utf8;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventWriterTest {
    private static final ObjectMapper JACKSON = JsonMapper.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
    private static final Column VALUE = new Column(0, "value", DataType.of(TypeName.INT), true);
    private static final Table TABLE = new Table(new TableName("shop", "items"), List.of(VALUE), List.of(VALUE), true);
    private static final Transaction TRANSACTION =
            new Transaction(new MariaDbGtid(0, 1, 7), new FilePosition("binlog.000003", 3611), 1, 9);

    private final Random random = new Random(1);
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private EventWriter writer = JsonFormat.DEFAULT.newWriter(bytes);

    private record Values(Table table, Consumer<ValueVisitor> values) implements Row {
        @Override
        public void accept(ValueVisitor visitor) {
            values.accept(visitor);
        }
    }

    @Test
    void aRowEventIsOneLineWithItsFieldsInOrder() throws IOException {
        Row after = new Values(TABLE, visitor -> visitor.visitLong(VALUE, 100));
        writer.write(new RowChange(
                ChangeType.UPDATE, TABLE, new Values(TABLE, visitor -> {}), after, null, TRANSACTION, 5, 0, 0, false));
        Table untyped = new Table(new TableName("a\"b", "é"), List.of(VALUE), List.of(), false);
        Transaction anonymous = new Transaction(null, new FilePosition("b\\1", 4), 1, 9);
        writer.write(new RowChange(ChangeType.DELETE, untyped, after, null, "DELETE\n", anonymous, 6, 1, 1, true));

        assertThat(written()).isEqualTo("""
                {"type":"UPDATE","database":"shop","table":"items","before":{},"after":{"value":100},"timestamp":5,\
                "position":{"file":"binlog.000003","offset":3611},"gtid":"0-1-7","index":0,"last":false}
                {"type":"DELETE","database":"a\\"b","table":"é","before":{"value":100},"after":null,"timestamp":6,\
                "position":{"file":"b\\\\1","offset":4},"gtid":null,"index":1,"last":true,"untyped":true,\
                "originalSql":"DELETE\\n"}
                """);
    }

    @Test
    void aStatementCarriesItsDefinitionAndContext() throws IOException {
        StatementContext context = new StatementContext(Map.of("insert_id", BigInteger.TEN), Map.of("v", "'x'"), null);
        writer.write(new StatementChange(ChangeType.DDL, null, null, "DO 1", TABLE, context, TRANSACTION, 5, 0, true));

        assertThat(written()).isEqualTo("""
                {"type":"DDL","database":null,"table":null,"statement":"DO 1",\
                "definition":{"columns":[{"name":"value","type":"INT","nullable":true}],"primaryKey":["value"]},"changesRows":true,\
                "context":{"systemVariables":{"insert_id":10},"userVariables":{"v":"'x'"}},"timestamp":5,\
                "position":{"file":"binlog.000003","offset":3611},"gtid":"0-1-7","index":0,"last":true}
                """);
    }

    @Test
    void textIsSpelledAsJacksonSpellsIt() throws IOException {
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(round % 50 == 0 ? 3000 : 30); left > 0; left--) {
                int limit = new int[] {0x80, 0x80, 0x80, 0x800, 0xD800, 0x110000}[random.nextInt(6)];
                int codePoint = random.nextBoolean() ? 'a' : random.nextInt(limit);
                text.appendCodePoint(codePoint >> 11 == 0xD800 >> 11 ? '"' : codePoint);
            }
            byte[] padded = ("\"" + text + "\\".repeat(round % 10)).getBytes(UTF_8);
            int length = padded.length - 1 - round % 10;

            assertThat(spelled(visitor -> visitor.visitText(VALUE, padded, 1, length)))
                    .isEqualTo(new String(JACKSON.writeValueAsBytes(text.toString()), UTF_8));
        }
    }

    @Test
    void anyBytesGiveValidJsonInValidUtf8() throws IOException {
        for (int round = 0; round < 3000; round++) {
            byte[] noise = new byte[random.nextInt(40)];
            random.nextBytes(noise);

            JsonNode text = JACKSON.readTree(spelled(visitor -> visitor.visitText(VALUE, noise, 0, noise.length)));

            assertThat(text.asText()).isEqualTo(Utf8.decode(noise, 0, noise.length));
        }
    }

    @Test
    void decimalsKeepTheirScale() throws IOException {
        for (int scale = 0; scale <= 38; scale++) {
            Column column =
                    new Column(0, "value", new DataType(TypeName.DECIMAL, 65, scale, false, "", List.of()), true);
            for (long unscaled :
                    new long[] {0, 7, -50, 1000, 99_999_999, 100_000_000, -999_999_999_999_999_999L, random.nextInt()
                    }) {
                assertThat(spelled(visitor -> visitor.visitDecimal(column, unscaled)))
                        .isEqualTo('"' + BigDecimal.valueOf(unscaled, scale).toPlainString() + '"');
            }
        }
    }

    @Test
    void integersOfEveryLengthAreExact() {
        byte[] out = new byte[JsonNumbers.ROOM];
        for (int round = 0; round < 100_000; round++) {
            long power = (long) Math.pow(10, random.nextInt(19));
            long whole = round % 10 == 0 ? power - round % 20 / 10 : random.nextLong() % power;

            assertThat(new String(out, 0, JsonNumbers.writeLong(out, 0, whole), UTF_8))
                    .isEqualTo(Long.toString(whole));
        }
    }

    @Test
    void doublesAreSpelledAsJacksonSpellsThem() throws IOException {
        for (int round = 0; round < 5000; round++) {
            double value = round % 2 == 0
                    ? Math.scalb(1 + random.nextDouble(), random.nextInt(-1022, 1023))
                    : BigDecimal.valueOf(random.nextInt(), random.nextInt(-10, 20))
                            .doubleValue();

            assertThat(spelled(visitor -> visitor.visitDouble(VALUE, value)))
                    .isEqualTo(NumberOutput.toString(value, true));
        }
    }

    @Test
    void floatingPointIsShortestAndNeverInvalid() throws IOException {
        assertThat(spelled(visitor -> visitor.visitDouble(VALUE, 2e23))).isEqualTo("2.0E23");
        assertThat(spelled(visitor -> visitor.visitDouble(VALUE, -Double.MIN_VALUE)))
                .isEqualTo("-5.0E-324");
        assertThat(spelled(visitor -> visitor.visitFloat(VALUE, Float.MIN_VALUE)))
                .isEqualTo("1.0E-45");
        assertThat(spelled(visitor -> visitor.visitVector(VALUE, new float[] {0.1f, -0f, Float.NaN})))
                .isEqualTo("[0.1,-0.0,\"NaN\"]");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3072, 3073, 100_000, 5_000_000})
    void binaryOfAnySizeIsSpelledAsJacksonSpellsIt(int size) throws IOException {
        byte[] value = new byte[size];
        random.nextBytes(value);

        assertThat(spelled(visitor -> visitor.visitBytes(VALUE, value, 0, size)))
                .isEqualTo(JACKSON.writeValueAsString(value));
    }

    @Test
    void anEmbeddedDocumentStaysOnOneLine() throws IOException {
        byte[] document = "{\"a\": \"base64:type15:eA\neA\\n\"}".getBytes(UTF_8);
        writer = JsonFormat.from(new MapSettings(Map.of("embed-json", true))).newWriter(bytes);

        assertThat(spelled(visitor -> visitor.visitJson(VALUE, document, 0, document.length)))
                .isEqualTo("{\"a\": \"base64:type15:eA\\neA\\n\"}");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 100_000, 5_000_000})
    void aValueThatFailsLeavesNoPartOfItsLine(int bytesBeforeFailure) throws IOException {
        writer.write(insert(visitor -> visitor.visitLong(VALUE, 1)));
        assertThatThrownBy(() -> writer.write(insert(visitor -> {
                    visitor.visitBytes(VALUE, new byte[bytesBeforeFailure], 0, bytesBeforeFailure);
                    throw new DecodeException("damaged");
                })))
                .hasMessage("binlog.000003:3611: damaged");
        String first = written();
        writer.write(insert(visitor -> visitor.visitLong(VALUE, 1)));

        assertThat(first).endsWith("}\n").hasLineCount(1).isEqualTo(written());
    }

    @Test
    void aHugeValueIsNeverHeldWhole() throws IOException {
        List<Integer> writes = new ArrayList<>();
        writer = JsonFormat.DEFAULT.newWriter(new FilterOutputStream(bytes) {
            @Override
            public void write(byte[] buffer, int offset, int length) {
                writes.add(buffer.length);
                bytes.write(buffer, offset, length);
            }
        });
        byte[] text = "é\n".repeat(5_000_000).getBytes(UTF_8);

        assertThat(spelled(visitor -> visitor.visitText(VALUE, text, 0, text.length))
                        .equals('"' + "é\\n".repeat(5_000_000) + '"'))
                .isTrue();
        assertThat(writes).allMatch(bufferSize -> bufferSize <= 4 << 20);
    }

    @Test
    void ddlThatWasNotLoggedHasNoPlaceAmongTheRowsAndIsAnAlterInEachFormat() throws IOException {
        String sql = "ALTER TABLE `shop`.`items` /* changed outside the log */";
        StatementChange ddl = new StatementChange(
                ChangeType.DDL, "shop", "items", sql, TABLE, StatementContext.NONE, TRANSACTION, 5, -1, false);
        Map<String, String> marks = Map.of(
                "tailrace", "\"index\":-1,", "maxwell", "\"type\":\"table-alter\"", "debezium", "\"type\":\"ALTER\"");

        for (String format : marks.keySet()) {
            Map<String, ?> settings =
                    format.equals("maxwell") ? Map.of("format", format, "ddl", true) : Map.of("format", format);
            writer = JsonFormat.from(new MapSettings(settings)).newWriter(bytes);
            writer.write(ddl);
            assertThat(written()).contains(sql, marks.get(format)).hasLineCount(1);
        }
    }

    private static RowChange insert(Consumer<ValueVisitor> values) {
        return new RowChange(
                ChangeType.INSERT, TABLE, null, new Values(TABLE, values), null, TRANSACTION, 5, 0, 0, true);
    }

    private String spelled(Consumer<ValueVisitor> value) throws IOException {
        writer.write(insert(value));
        String line = written();
        return line.substring(line.indexOf("\"value\":") + "\"value\":".length(), line.lastIndexOf("},\"timestamp\""));
    }

    /** Fails on anything but strict UTF-8. */
    private String written() throws IOException {
        writer.flush();
        String text =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
        bytes.reset();
        return text;
    }
}
