package dev.tailrace.sql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.row.Row;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableDetails;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.domain.text.Digits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that the server gives a table's columns when nothing else does, as far as the definition proves them. Any
 * other column is NULL here. Only plainly spelled constants count, since the server rounds and converts the rest.
 */
public final class DefaultRow implements Row {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,65}(\\.\\d{1,38})?");
    private static final Pattern DATE_TIME =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(?: (\\d\\d):(\\d\\d):(\\d\\d)(?:\\.0+)?)?");

    private final Table table;
    private final List<@Nullable Consumer<ValueVisitor>> values = new ArrayList<>();

    public DefaultRow(Table table) {
        this.table = table;
        TableDetails details = table.details();
        for (Column column : table.columns()) {
            values.add(valueOf(column, details.column(column.name())));
        }
    }

    public boolean knows(Column column) {
        return values.get(column.index()) != null;
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        table.columns().forEach(column -> accept(column, visitor));
    }

    @Override
    public void accept(Column column, ValueVisitor visitor) {
        Consumer<ValueVisitor> value = values.get(column.index());
        if (value == null) {
            visitor.visitNull(column);
        } else {
            value.accept(visitor);
        }
    }

    @Override
    public boolean has(Column column) {
        return true;
    }

    private static @Nullable Consumer<ValueVisitor> valueOf(Column column, ColumnDetails details) {
        if (details.source() == ColumnDetails.ValueSource.NONE && column.nullable()) {
            return visitor -> visitor.visitNull(column);
        }
        String text = switch (details.source()) {
            case CONSTANT -> details.text();
            case NONE -> implicitDefault(column.type());
            default -> null;
        };
        return text == null ? null : constant(column, text);
    }

    private static @Nullable String implicitDefault(DataType type) {
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, DECIMAL, FLOAT, DOUBLE -> "0";
            case DATE, DATETIME -> "0000-00-00";
            case ENUM -> type.labels().get(0);
            case SET -> "";
            default -> Sizes.length(type) >= 0 ? "" : null;
        };
    }

    private static @Nullable Consumer<ValueVisitor> constant(Column column, String text) {
        DataType type = column.type();
        boolean ascii = US_ASCII.newEncoder().canEncode(text);
        byte[] bytes = text.getBytes(UTF_8);
        Consumer<ValueVisitor> asText = visitor -> visitor.visitText(column, bytes, 0, bytes.length);
        return switch (type.name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, DECIMAL, FLOAT, DOUBLE ->
                NUMBER.matcher(text).matches() ? number(column, new BigDecimal(text)) : null;
            case DATE, DATETIME -> temporal(column, DATE_TIME.matcher(text));
            case ENUM -> type.labels().contains(text) && !type.charset().equals("binary") ? asText : null;
            case SET -> text.isEmpty() && !type.labels().contains("") ? visitor -> visitor.visitSet(column, 0) : null;
            case BINARY -> null;
            case VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB ->
                text.isEmpty() ? visitor -> visitor.visitBytes(column, bytes, 0, 0) : null;
            default ->
                Sizes.isText(type)
                                && !text.endsWith(" ")
                                && (ascii || type.charset().equals("utf8mb4"))
                        ? asText
                        : null;
        };
    }

    private static @Nullable Consumer<ValueVisitor> number(Column column, BigDecimal number) {
        DataType type = column.type();
        if (number.stripTrailingZeros().scale() > (type.name() == TypeName.DECIMAL ? type.scale() : 0)) {
            return null;
        }
        if (type.name() == TypeName.DECIMAL) {
            BigDecimal scaled = number.setScale(type.scale());
            byte[] ascii = scaled.toPlainString().getBytes(US_ASCII);
            return scaled.precision() <= Digits.MAX_IN_LONG
                    ? visitor ->
                            visitor.visitDecimal(column, scaled.unscaledValue().longValue())
                    : visitor -> visitor.visitWideDecimal(column, ascii, 0, ascii.length);
        }
        if (number.toBigInteger().bitLength() >= Long.SIZE) {
            return null;
        }
        long value = number.longValue();
        return switch (type.name()) {
            case FLOAT -> visitor -> visitor.visitFloat(column, (float) (double) value);
            case DOUBLE -> visitor -> visitor.visitDouble(column, (double) value);
            default -> visitor -> visitor.visitLong(column, value);
        };
    }

    private static @Nullable Consumer<ValueVisitor> temporal(Column column, Matcher text) {
        if (!text.matches()) {
            return null;
        }
        int[] parts = IntStream.rangeClosed(1, 6)
                .map(group -> text.group(group) == null ? 0 : Integer.parseInt(text.group(group)))
                .toArray();
        return column.type().name() == TypeName.DATE
                ? visitor -> visitor.visitDate(column, parts[0], parts[1], parts[2])
                : visitor ->
                        visitor.visitDateTime(column, parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], 0);
    }
}
