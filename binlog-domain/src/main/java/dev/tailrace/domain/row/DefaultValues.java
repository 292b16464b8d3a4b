package dev.tailrace.domain.row;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.ColumnDetails;
import dev.tailrace.domain.table.DataType;
import dev.tailrace.domain.table.TypeName;
import dev.tailrace.domain.text.Digits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a column's constant default, as {@link ColumnDetails#text} spells it, into the value that a row would push. */
public final class DefaultValues {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?");
    private static final Pattern DATE_TIME =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(?: (\\d\\d):(\\d\\d):(\\d\\d)(\\.\\d{1,6})?)?");
    private static final Pattern TIME = Pattern.compile("(-?)(\\d{2,3}):(\\d\\d):(\\d\\d)(\\.\\d{1,6})?");

    private DefaultValues() {}

    /** Null if the text is no value of the column's type. */
    public static @Nullable Consumer<ValueVisitor> of(Column column, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return switch (column.type().name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, BIT, YEAR, DECIMAL, FLOAT, DOUBLE ->
                NUMBER.matcher(text).matches() ? number(column, new BigDecimal(text)) : null;
            case DATE, DATETIME, TIMESTAMP -> moment(column, DATE_TIME.matcher(text));
            case TIME -> time(column, TIME.matcher(text));
            case CHAR, VARCHAR, TINYTEXT, TEXT, MEDIUMTEXT, LONGTEXT, ENUM, UUID, INET4, INET6 ->
                visitor -> visitor.visitText(column, bytes, 0, bytes.length);
            case SET -> set(column, text);
            case VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB ->
                visitor -> visitor.visitBytes(column, bytes, 0, bytes.length);
            case BINARY, JSON, POINT, GEOMETRY, VECTOR -> null;
        };
    }

    private static @Nullable Consumer<ValueVisitor> number(Column column, BigDecimal number) {
        DataType type = column.type();
        if (type.name() == TypeName.FLOAT) {
            return visitor -> visitor.visitFloat(column, (float) number.doubleValue());
        } else if (type.name() == TypeName.DOUBLE) {
            return visitor -> visitor.visitDouble(column, number.doubleValue());
        } else if (number.stripTrailingZeros().scale() > (type.name() == TypeName.DECIMAL ? type.scale() : 0)) {
            return null;
        } else if (type.name() == TypeName.DECIMAL) {
            BigDecimal scaled = number.setScale(type.scale());
            byte[] ascii = scaled.toPlainString().getBytes(US_ASCII);
            return scaled.precision() <= Digits.MAX_IN_LONG
                    ? visitor ->
                            visitor.visitDecimal(column, scaled.unscaledValue().longValue())
                    : visitor -> visitor.visitWideDecimal(column, ascii, 0, ascii.length);
        }
        BigInteger whole = number.toBigInteger();
        if (whole.bitLength() < Long.SIZE) {
            return visitor -> visitor.visitLong(column, whole.longValue());
        }
        return whole.signum() > 0 && whole.bitLength() == Long.SIZE
                ? visitor -> visitor.visitUnsignedLong(column, whole.longValue())
                : null;
    }

    private static @Nullable Consumer<ValueVisitor> moment(Column column, Matcher text) {
        if (!text.matches()) {
            return null;
        }
        int[] at = IntStream.rangeClosed(1, 6)
                .map(group -> text.group(group) == null ? 0 : Integer.parseInt(text.group(group)))
                .toArray();
        int micros = microsOf(text.group(7));
        if (column.type().name() == TypeName.DATE) {
            return visitor -> visitor.visitDate(column, at[0], at[1], at[2]);
        } else if (column.type().name() == TypeName.DATETIME) {
            return visitor -> visitor.visitDateTime(column, at[0], at[1], at[2], at[3], at[4], at[5], micros);
        }
        long second = at[0] == 0
                ? 0
                : LocalDateTime.of(at[0], at[1], at[2], at[3], at[4], at[5]).toEpochSecond(ZoneOffset.UTC);
        return visitor -> visitor.visitTimestamp(column, second, micros);
    }

    private static @Nullable Consumer<ValueVisitor> time(Column column, Matcher text) {
        if (!text.matches()) {
            return null;
        }
        long minutes = Long.parseLong(text.group(2)) * 60 + Long.parseLong(text.group(3));
        long micros = (minutes * 60 + Long.parseLong(text.group(4))) * 1_000_000 + microsOf(text.group(5));
        long signed = text.group(1).isEmpty() ? micros : -micros;
        return visitor -> visitor.visitTime(column, signed);
    }

    private static int microsOf(@Nullable String fraction) {
        return fraction == null ? 0 : new BigDecimal(fraction).movePointRight(6).intValue();
    }

    private static @Nullable Consumer<ValueVisitor> set(Column column, String text) {
        long bits = 0;
        for (String label : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            int bit = column.type().labels().indexOf(label);
            if (bit < 0) {
                return null;
            }
            bits |= 1L << bit;
        }
        long members = bits;
        return visitor -> visitor.visitSet(column, members);
    }
}
