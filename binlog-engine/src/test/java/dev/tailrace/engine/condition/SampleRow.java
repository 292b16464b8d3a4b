package dev.tailrace.engine.condition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.TypeName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** One row with a column of each kind. It lacks {@code gone}, and spoils each array once the visitor has had it. */
final class SampleRow implements Row {
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, BiConsumer<ValueVisitor, Column>> values = new HashMap<>();
    private final Table table;

    SampleRow() {
        add("n", DataType.of(TypeName.INT), (to, column) -> to.visitLong(column, 7));
        add("2fa", DataType.of(TypeName.TINYINT), (to, column) -> to.visitLong(column, 0));
        add("in", DataType.of(TypeName.BIGINT), (to, column) -> to.visitLong(column, -1));
        add("nothing", DataType.of(TypeName.INT), ValueVisitor::visitNull);
        add("gone", DataType.of(TypeName.INT), (to, column) -> {});
        add("huge", type(TypeName.BIGINT, 0, 0), (to, column) -> to.visitUnsignedLong(column, -1));
        add("bits", type(TypeName.BIT, 3, 0), (to, column) -> to.visitLong(column, 5));
        add("price", type(TypeName.DECIMAL, 9, 2), (to, column) -> to.visitDecimal(column, 700));
        add("ratio", DataType.of(TypeName.FLOAT), (to, column) -> to.visitFloat(column, 0.1f));
        add("zero", DataType.of(TypeName.DOUBLE), (to, column) -> to.visitDouble(column, -0.0));
        add("y", DataType.of(TypeName.YEAR), (to, column) -> to.visitLong(column, 2024));
        add("day", DataType.of(TypeName.DATE), (to, column) -> to.visitDate(column, 2019, 4, 0));
        add("at", DataType.of(TypeName.TIMESTAMP), (to, column) -> to.visitTimestamp(column, 86_400, 500_000));
        add("never", DataType.of(TypeName.TIMESTAMP), (to, column) -> to.visitTimestamp(column, 0, 0));
        add("span", DataType.of(TypeName.TIME), (to, column) -> to.visitTime(column, -60_000_000));
        add("tags", type(TypeName.SET, 0, 0, "red", "green", "blue"), (to, column) -> to.visitSet(column, 5));
        add("shape", DataType.of(TypeName.POINT), (to, column) -> to.visitGeometry(column, 0, new byte[0], 0, 0));
        add("vague", DataType.of(TypeName.TINYINT), (to, column) -> to.visitAmbiguousInteger(column, -1, 255));
        addText("name", DataType.of(TypeName.VARCHAR), "Zoë 100%");
        addText("twin", DataType.of(TypeName.TEXT), "Zoë 100%");
        addText("code", type(TypeName.CHAR, 2, 0), "😀");
        addText("status", type(TypeName.ENUM, 0, 0, "paid", "new"), "paid");
        addText("hash", type(TypeName.BINARY, 2, 0), "é");
        addText("doc", DataType.of(TypeName.JSON), "{\"a\": 1}");
        addText("uuid", DataType.of(TypeName.UUID), "123e4567-e89b-12d3-a456-426655440000");
        addText("v4", DataType.of(TypeName.INET4), "10.0.0.9");
        addText("v6", DataType.of(TypeName.INET6), "2001:db8::1");
        table = new Table(new TableName("shop", "t"), columns, List.of(), true);
    }

    RowTest bind(String condition) {
        return Condition.parse(condition).bind(name -> table.column(name).orElseThrow());
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        columns.forEach(column -> accept(column, visitor));
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        values.get(column.name()).accept(visitor, column);
    }

    private static DataType type(TypeName name, int length, int scale, String... labels) {
        return new DataType(name, length, scale, name == TypeName.BIGINT, "", List.of(labels));
    }

    private void addText(String name, DataType type, String text) {
        add(name, type, (to, column) -> {
            byte[] framed = ("<" + text + ">").getBytes(UTF_8);
            to.visitText(column, framed, 1, framed.length - 2);
            Arrays.fill(framed, (byte) 0);
        });
    }

    private void add(String name, DataType type, BiConsumer<ValueVisitor, Column> value) {
        columns.add(new Column(columns.size(), name, type, true));
        values.put(name, value);
    }
}
