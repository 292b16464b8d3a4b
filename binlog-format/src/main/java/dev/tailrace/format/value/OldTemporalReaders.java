package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.text.Digits;

/** The formats from before MySQL 5.6, and those that MariaDB 5.3 added for fractions under the same type codes. */
final class OldTemporalReaders {

    private OldTemporalReaders() {}

    /** The decimal number HHHMMSS. */
    static final class Time extends ValueReader {

        Time(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long signed = Numbers.signExtend(LittleEndian.unsigned(bytes, at, length), length);
            long digits = Math.abs(signed);
            long micros = TemporalReaders.time(digits / 10_000, digits / 100 % 100, digits % 100, 0);
            visitor.visitTime(column, signed < 0 ? -micros : micros);
        }
    }

    /** The decimal number YYYYMMDDHHMMSS. */
    static final class DateTime extends ValueReader {

        DateTime(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long digits = LittleEndian.int64(bytes, at);
            long date = digits / 1_000_000;
            int clock = (int) (digits % 1_000_000);
            int month = (int) (date / 100 % 100);
            int day = (int) (date % 100);
            if (digits < 0 || day > 31) {
                throw damaged("no date has such a day");
            }
            TemporalReaders.checkDate(date / 10_000, month);
            TemporalReaders.checkClock(clock / 10_000, clock / 100 % 100, clock % 100);
            visitor.visitDateTime(
                    column, (int) (date / 10_000), month, day, clock / 10_000, clock / 100 % 100, clock % 100, 0);
        }
    }

    /** Big-endian only when it has a fraction. */
    static final class Timestamp extends ValueReader {

        Timestamp(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long seconds = length == 4 ? LittleEndian.uint32(bytes, at) : Numbers.bigEndian(bytes, at, 4);
            visitor.visitTimestamp(
                    column, seconds, TemporalReaders.checkMicros(micros(column, bytes, at + 4, length - 4)));
        }
    }

    /** Counts up from just below the lowest TIME. */
    static final class FractionalTime extends ValueReader {

        FractionalTime(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long limit = TemporalReaders.TIME_LIMIT_SECONDS * TemporalReaders.MICROS_PER_SECOND;
            long micros = micros(column, bytes, at, length) - limit;
            if (micros <= -limit || micros >= limit) {
                throw damaged("no TIME is so long");
            }
            visitor.visitTime(column, micros);
        }
    }

    /** Counts through years of 13 months of 32 days, which leaves room for zero parts. */
    static final class FractionalDateTime extends ValueReader {

        FractionalDateTime(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long micros = micros(column, bytes, at, length);
            long seconds = Long.divideUnsigned(micros, TemporalReaders.MICROS_PER_SECOND);
            long days = seconds / 86_400;
            int clock = (int) (seconds % 86_400);
            int month = (int) (days / 32 % 13);
            TemporalReaders.checkDate(days / 32 / 13, month);
            int fraction = (int) (micros % TemporalReaders.MICROS_PER_SECOND);
            visitor.visitDateTime(
                    column,
                    (int) (days / 32 / 13),
                    month,
                    (int) (days % 32),
                    clock / 3600,
                    clock / 60 % 60,
                    clock % 60,
                    fraction);
        }
    }

    /** A count of the column's smallest unit. */
    private static long micros(Column column, byte[] bytes, int at, int width) {
        return Numbers.bigEndian(bytes, at, width)
                * Digits.powerOfTen(6 - column.type().scale());
    }
}
