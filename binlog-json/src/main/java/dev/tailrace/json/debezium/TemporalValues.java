package dev.tailrace.json.debezium;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tailrace.domain.row.Temporals;
import dev.tailrace.domain.table.Column;
import dev.tailrace.json.debezium.DebeziumOptions.Dates;
import dev.tailrace.json.debezium.DebeziumOptions.TimePrecision;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;

/** Converts dates and times to the types of {@link ColumnShapes}. What those cannot hold is an outlier, as text. */
final class TemporalValues {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final String NO_SUCH_DAY = "No calendar has this day, so the schema's type cannot hold it. Set"
            + " dates = string to keep every date, or dates = lossy for Debezium's null or 1970.";
    private static final String NO_TIME_OF_DAY = "This TIME is negative or longer than a day, so the schema's type"
            + " cannot hold it. Set time-precision to adaptive, microseconds or nanoseconds.";
    private static final String TOO_MANY_NANOS = "The schema's int64 holds nanoseconds only from 1677 to 2262. Set"
            + " time-precision = microseconds, or dates = string.";

    private final Target<?> target;
    private final Dates dates;
    private final TimePrecision precision;
    private final byte[] text = new byte[Temporals.MAX_LENGTH];

    TemporalValues(Target<?> target, DebeziumOptions options) {
        this.target = target;
        dates = options.dates();
        precision = options.timePrecision();
    }

    void putDate(int field, Column column, int year, int month, int day) {
        if (dates == Dates.STRING || !isInCalendar(year, month, day)) {
            putSpelled(field, column, Temporals.writeDate(text, 0, year, month, day));
        } else if (precision == TimePrecision.ISOSTRING) {
            target.putText(field, LocalDate.of(year, month, day) + "Z");
        } else {
            target.putInteger(field, LocalDate.of(year, month, day).toEpochDay());
        }
    }

    /** @param microOfDay from midnight */
    void putDateTime(int field, Column column, int year, int month, int day, long microOfDay) {
        if (dates == Dates.STRING || !isInCalendar(year, month, day)) {
            putSpelled(field, column, spell(column, year, month, day, microOfDay));
            return;
        }
        LocalDate date = LocalDate.of(year, month, day);
        long micros = date.toEpochDay() * MICROS_PER_DAY + microOfDay;
        if (precision == TimePrecision.ISOSTRING) {
            target.putText(field, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.atTime(timeOf(microOfDay))) + "Z");
        } else if (precision != TimePrecision.NANOSECONDS) {
            target.putInteger(field, precision.countsMillis(column.type()) ? Math.floorDiv(micros, 1000) : micros);
        } else if (Math.abs(micros) <= Long.MAX_VALUE / 1000) {
            target.putInteger(field, micros * 1000);
        } else {
            putOutlier(field, spell(column, year, month, day, microOfDay), TOO_MANY_NANOS);
        }
    }

    void putTimestamp(int field, Column column, long epochSecond, int micros) {
        int end = Temporals.writeTimestamp(
                text, 0, epochSecond, micros, column.type().scale());
        if (epochSecond == 0 && micros == 0) {
            putSpelled(field, column, end);
        } else {
            target.putText(field, text, 0, end);
        }
    }

    void putTime(int field, Column column, long micros) {
        if (precision == TimePrecision.ADAPTIVE || precision == TimePrecision.MICROSECONDS) {
            target.putInteger(field, micros);
        } else if (precision == TimePrecision.NANOSECONDS) {
            target.putInteger(field, micros * 1000);
        } else if (precision == TimePrecision.CONNECT && micros >= 0 && micros <= MICROS_PER_DAY) {
            target.putInteger(field, micros / 1000);
        } else if (micros >= 0 && micros < MICROS_PER_DAY) {
            target.putText(field, DateTimeFormatter.ISO_LOCAL_TIME.format(timeOf(micros)) + "Z");
        } else {
            putOutlier(field, Temporals.writeTime(text, 0, micros, column.type().scale()), NO_TIME_OF_DAY);
        }
    }

    /** The start of 1970, for a DATE, DATETIME or TIMESTAMP. */
    void putEpoch(int field, Column column) {
        switch (column.type().name()) {
            case DATE -> putDate(field, column, 1970, 1, 1);
            case DATETIME -> putDateTime(field, column, 1970, 1, 1, 0);
            default -> target.putText(field, "1970-01-01T00:00:00Z");
        }
    }

    private static LocalTime timeOf(long microOfDay) {
        return LocalTime.ofNanoOfDay(microOfDay * 1000);
    }

    private static boolean isInCalendar(int year, int month, int day) {
        return month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    private int spell(Column column, int year, int month, int day, long microOfDay) {
        int end = Temporals.writeDate(text, 0, year, month, day);
        text[end] = ' ';
        return Temporals.writeTime(text, end + 1, microOfDay, column.type().scale());
    }

    private void putSpelled(int field, Column column, int length) {
        if (dates == Dates.STRING) {
            target.putText(field, text, 0, length);
        } else if (dates == Dates.NUMBER) {
            putOutlier(field, length, NO_SUCH_DAY);
        } else if (column.nullable()) {
            target.putNull(field);
        } else {
            putEpoch(field, column);
        }
    }

    private void putOutlier(int field, int length, String otherwise) {
        Fields.putOutlier(target, field, new String(text, 0, length, US_ASCII), otherwise);
    }
}
