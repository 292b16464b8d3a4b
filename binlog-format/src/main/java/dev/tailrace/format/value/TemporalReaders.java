package dev.tailrace.format.value;

import dev.tailrace.domain.bytes.LittleEndian;
import dev.tailrace.domain.row.ValueVisitor;
import dev.tailrace.domain.table.Column;

/** The formats of MySQL 5.6 and later. A fraction takes a byte for every two digits, after the whole seconds. */
final class TemporalReaders {
    static final long MICROS_PER_SECOND = 1_000_000;
    /** One past the longest TIME, 838:59:59. */
    static final long TIME_LIMIT_SECONDS = 839 * 3600;

    private TemporalReaders() {}

    static final class Date extends ValueReader {

        Date(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            int packed = (int) LittleEndian.unsigned(bytes, at, length);
            checkDate(packed >> 9, packed >> 5 & 15);
            visitor.visitDate(column, packed >> 9, packed >> 5 & 15, packed & 31);
        }
    }

    static final class DateTime extends ValueReader {

        DateTime(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            PackedDateTime value = new PackedDateTime(Numbers.bigEndian(bytes, at, 5) - (1L << 39));
            int micros = checkMicros(micros(Numbers.bigEndian(bytes, at + 5, length - 5), length - 5));
            visitor.visitDateTime(
                    column,
                    value.year(),
                    value.month(),
                    value.day(),
                    value.hour(),
                    value.minute(),
                    value.second(),
                    micros);
        }
    }

    static final class Timestamp extends ValueReader {

        Timestamp(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            long micros = micros(Numbers.bigEndian(bytes, at + 4, length - 4), length - 4);
            visitor.visitTimestamp(column, Numbers.bigEndian(bytes, at, 4), checkMicros(micros));
        }
    }

    /** The whole value, fraction included, is one signed number. */
    static final class Time extends ValueReader {

        Time(Column column) {
            super(column);
        }

        @Override
        public void read(byte[] bytes, int at, int length, ValueVisitor visitor) {
            int fractionBits = Byte.SIZE * (length - 3);
            long signed = Numbers.bigEndian(bytes, at, length) - (1L << (23 + fractionBits));
            long span = Math.abs(signed);
            long micros = packedTime(span >> fractionBits, micros(span & ((1L << fractionBits) - 1), length - 3));
            visitor.visitTime(column, signed < 0 ? -micros : micros);
        }
    }

    /** Hours, then six bits each of minutes and seconds. */
    static long packedTime(long fields, long micros) {
        return time(fields >> 12, fields >> 6 & 63, fields & 63, micros);
    }

    static long time(long hours, long minutes, long seconds, long micros) {
        long whole = hours * 3600 + minutes * 60 + seconds;
        if (minutes > 59 || seconds > 59 || whole < 0 || whole >= TIME_LIMIT_SECONDS) {
            throw ValueReader.damaged("no TIME has such fields");
        }
        return whole * MICROS_PER_SECOND + checkMicros(micros);
    }

    static void checkDate(long year, int month) {
        if (year < 0 || year > 9999 || month > 12) {
            throw ValueReader.damaged("no date has such a year or month");
        }
    }

    static void checkClock(int hour, int minute, int second) {
        if (hour > 23 || minute > 59 || second > 59) {
            throw ValueReader.damaged("no time of day has such fields");
        }
    }

    static int checkMicros(long micros) {
        if (micros >= MICROS_PER_SECOND) {
            throw ValueReader.damaged("a fraction is a second or more");
        }
        return (int) micros;
    }

    private static long micros(long fraction, int width) {
        return fraction * (width == 3 ? 1 : width == 2 ? 100 : 10_000);
    }
}
