package dev.tailrace.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TypeName;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.util.UUID;

/**
 * Reads values as a SELECT sends them in the binary protocol, with text left in its column's character set and the
 * session's time zone at UTC. Most are then the bytes that the log holds, and share its readers.
 */
public final class SelectedReaders {
    private SelectedReaders() {}

    /** Whether the column must be selected as an unsigned number, which is how it is stored and sorted. */
    public static boolean needsNumber(Column column) {
        TypeName type = column.type().name();
        return type == TypeName.ENUM || type == TypeName.SET || type == TypeName.BIT;
    }

    public static ValueReader of(Column column) {
        return switch (column.type().name()) {
            case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT ->
                column.type().unsigned() ? new NumberReaders.Unsigned(column) : new NumberReaders.Signed(column);
            case BIT, YEAR -> new NumberReaders.Unsigned(column);
            case FLOAT -> new NumberReaders.Float32(column);
            case DOUBLE -> new NumberReaders.Float64(column);
            case DECIMAL -> new DecimalText(column);
            case DATE, DATETIME, TIMESTAMP -> new CalendarFields(column);
            case TIME -> new TimeFields(column);
            case ENUM -> new StringReaders.EnumLabel(column);
            case SET -> new StringReaders.SetMembers(column);
            case POINT, GEOMETRY -> new StringReaders.Spatial(column);
            case JSON -> new JsonText(column);
            case UUID, INET4, INET6 -> new StringReaders.Utf8Text(column);
            default -> ValueReader.ofString(column);
        };
    }

    /** Digits at the column's scale, with a sign and a point where it has them. */
    private static final class DecimalText extends ValueReader {
        private static final long FULL = 100_000_000_000_000_000L;

        DecimalText(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long unscaled = 0;
            for (int i = at; i < at + length; i++) {
                if (bytes[i] >= '0') {
                    if (unscaled >= FULL) {
                        int start = at;
                        while (bytes[start] == '0' && bytes[start + 1] != '.') {
                            start++; // ZEROFILL pads it.
                        }
                        visitor.visitWideDecimal(column, bytes, start, at + length - start);
                        return;
                    }
                    unscaled = unscaled * 10 + (bytes[i] - '0');
                }
            }
            visitor.visitDecimal(column, bytes[at] == '-' ? -unscaled : unscaled);
        }
    }

    /** The date, the time of day and the microseconds. Those at the end are left out if they are zero. */
    private static final class CalendarFields extends ValueReader {
        private static final int SECONDS_PER_DAY = 86_400;

        CalendarFields(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            int year = length < 4 ? 0 : LittleEndian.uint16(bytes, at);
            int month = length < 4 ? 0 : bytes[at + 2];
            int day = length < 4 ? 0 : bytes[at + 3];
            int hour = length < 7 ? 0 : bytes[at + 4];
            int minute = length < 7 ? 0 : bytes[at + 5];
            int second = length < 7 ? 0 : bytes[at + 6];
            int micros = length < 11 ? 0 : LittleEndian.int32(bytes, at + 7);
            switch (column.type().name()) {
                case DATE -> visitor.visitDate(column, year, month, day);
                case DATETIME -> visitor.visitDateTime(column, year, month, day, hour, minute, second, micros);
                default -> {
                    long days = year == 0 ? 0 : LocalDate.of(year, month, day).toEpochDay();
                    visitor.visitTimestamp(
                            column, days * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second, micros);
                }
            }
        }
    }

    /** The sign, days, hours, minutes, seconds and microseconds, cut short in the same way. */
    private static final class TimeFields extends ValueReader {
        TimeFields(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            if (length == 0) {
                visitor.visitTime(column, 0);
                return;
            }
            long hours = LittleEndian.uint32(bytes, at + 1) * 24 + bytes[at + 5];
            long fraction = length < 12 ? 0 : LittleEndian.uint32(bytes, at + 8);
            long micros = TemporalReaders.time(hours, bytes[at + 6], bytes[at + 7], fraction);
            visitor.visitTime(column, bytes[at] == 0 ? micros : -micros);
        }
    }

    /** As the server prints it, but with the escapes that 5.7 leaves out, as {@link JsonPrinter} has them. */
    private static final class JsonText extends ValueReader {
        JsonText(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            ByteArrayOutputStream escaped = null;
            int plain = at;
            for (int i = at; i < at + length; i++) {
                if ((bytes[i] & 0xFF) < ' ') {
                    escaped = escaped == null ? new ByteArrayOutputStream(length) : escaped;
                    escaped.write(bytes, plain, i - plain);
                    escaped.writeBytes(JsonPrinter.escape(bytes[i]).getBytes(US_ASCII));
                    plain = i + 1;
                }
            }
            if (escaped == null) {
                visitor.visitJson(column, bytes, at, length);
            } else {
                escaped.write(bytes, plain, at + length - plain);
                visitor.visitJson(column, escaped.toByteArray(), 0, escaped.size());
            }
        }
    }
}
