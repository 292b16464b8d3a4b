package dev.tailrace.domain.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TypeName;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An image that has only a key, made from text: numbers in decimal, binary values in hexadecimal, dates and times as a
 * DATETIME is spelled, and a TIMESTAMP in UTC.
 */
public final class KeyRow implements Row {
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(?: (\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{1,6}))?)?");
    private static final int LONGEST_SHORT_DECIMAL = 18;

    private final Table table;
    private final Map<Column, Consumer<ValueVisitor>> values = new HashMap<>();

    private KeyRow(Table table) {
        this.table = table;
    }

    /** Null if the table lacks a column, a text is no value of its column, or that has a rare type for a key. */
    public static @Nullable KeyRow of(Table table, List<String> columns, List<String> texts) {
        KeyRow row = new KeyRow(table);
        try {
            for (int i = 0; i < columns.size(); i++) {
                int index = table.indexOf(columns.get(i));
                if (index < 0) {
                    return null;
                }
                Column column = table.columns().get(index);
                row.values.put(column, parse(column, texts.get(i)));
            }
            return row;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return null;
        }
    }

    private static Consumer<ValueVisitor> parse(Column column, String text) {
        return switch (column.type().name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, YEAR, BIT -> integer(column, text);
            case DECIMAL ->
                decimal(column, new BigDecimal(text).setScale(column.type().scale()));
            case DATE, DATETIME, TIMESTAMP -> moment(column, text);
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT, ENUM, UUID, INET4 -> {
                byte[] utf8 = text.getBytes(UTF_8);
                yield visitor -> visitor.visitText(column, utf8, 0, utf8.length);
            }
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB -> {
                byte[] bytes = HexFormat.of().parseHex(text);
                yield visitor -> visitor.visitBytes(column, bytes, 0, bytes.length);
            }
            default -> throw new IllegalArgumentException();
        };
    }

    private static Consumer<ValueVisitor> integer(Column column, String text) {
        boolean negative = text.startsWith("-");
        long bits = negative ? Long.parseLong(text) : Long.parseUnsignedLong(text);
        return negative || bits >= 0
                ? visitor -> visitor.visitLong(column, bits)
                : visitor -> visitor.visitUnsignedLong(column, bits);
    }

    private static Consumer<ValueVisitor> decimal(Column column, BigDecimal value) {
        byte[] ascii = value.toPlainString().getBytes(UTF_8);
        return value.precision() <= LONGEST_SHORT_DECIMAL
                ? visitor -> visitor.visitDecimal(column, value.unscaledValue().longValue())
                : visitor -> visitor.visitWideDecimal(column, ascii, 0, ascii.length);
    }

    private static Consumer<ValueVisitor> moment(Column column, String text) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        int[] at = new int[6];
        Arrays.setAll(at, i -> parts.group(i + 1) == null ? 0 : Integer.parseInt(parts.group(i + 1)));
        int micros = parts.group(7) == null ? 0 : Integer.parseInt((parts.group(7) + "00000").substring(0, 6));
        if (column.type().name() == TypeName.DATE) {
            return visitor -> visitor.visitDate(column, at[0], at[1], at[2]);
        } else if (column.type().name() == TypeName.DATETIME) {
            return visitor -> visitor.visitDateTime(column, at[0], at[1], at[2], at[3], at[4], at[5], micros);
        }
        long second = LocalDateTime.of(at[0], at[1], at[2], at[3], at[4], at[5]).toEpochSecond(ZoneOffset.UTC);
        return visitor -> visitor.visitTimestamp(column, second, micros);
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void accept(ValueVisitor visitor) {
        for (Column column : table.columns()) {
            values.getOrDefault(column, any -> {}).accept(visitor);
        }
    }
}
