package dev.tailrace.domain.row;

import dev.tailrace.domain.text.Words;

/**
 * The one spelling of dates and times, written as ASCII. Each method writes at an index and returns the index after.
 * It may touch later bytes, within {@link #MAX_LENGTH} of the value's start. {@code scale} is the number of digits after
 * the second. Fields are printed as they are, so zero parts, impossible days and early years survive.
 */
public final class Temporals {
    /** Room for any one value. */
    public static final int MAX_LENGTH = 32;

    private static final int SECONDS_PER_DAY = 86_400;
    private static final int MICROS_PER_SECOND = 1_000_000;

    /** Days from 0000-03-01 to 1970-01-01. */
    private static final int DAYS_BEFORE_EPOCH = 719_468;

    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_PER_4_YEARS = 1461;

    private static final short[] PAIRS = new short[128];

    static {
        for (int i = 0; i < 100; i++) {
            PAIRS[i] = (short) (('0' + i / 10) | ('0' + i % 10) << 8);
        }
    }

    private Temporals() {}

    /** {@code 2027-01-31} */
    public static int writeDate(byte[] out, int at, int year, int month, int day) {
        long rest = threePairs(year % 100, month, day, '-');
        Words.set(out, at, pair(year / 100));
        Words.set(out, at + 2, rest);
        return at + 10;
    }

    /** What follows the date in a DATETIME: a space, then {@code 04:05:06.120}. */
    public static int writeTimeOfDay(byte[] out, int at, int hour, int minute, int second, int micros, int scale) {
        out[at] = ' ';
        return writeFraction(out, writeClock(out, at + 1, hour, minute, second), micros, scale);
    }

    /** {@code 2027-01-31T04:05:06.120Z}. The zero timestamp is {@code 0000-00-00T00:00:00Z} at any scale. */
    public static int writeTimestamp(byte[] out, int at, long epochSecond, int micros, int scale) {
        boolean zero = epochSecond == 0 && micros == 0;
        int end = zero ? writeDate(out, at, 0, 0, 0) : writeEpochDay(out, at, (int) (epochSecond / SECONDS_PER_DAY));
        out[end] = 'T';
        int seconds = (int) (epochSecond % SECONDS_PER_DAY);
        end = writeClock(out, end + 1, seconds / 3600, seconds / 60 % 60, seconds % 60);
        end = writeFraction(out, end, micros, zero ? 0 : scale);
        out[end] = 'Z';
        return end + 1;
    }

    /** {@code -838:59:59.000}, or {@code 04:05:06} */
    public static int writeTime(byte[] out, int at, long micros, int scale) {
        int end = at;
        if (micros < 0) {
            out[end++] = '-';
        }
        long span = Math.abs(micros);
        int seconds = (int) (span / MICROS_PER_SECOND);
        int hours = seconds / 3600;
        if (hours >= 100) {
            out[end++] = (byte) ('0' + hours / 100);
        }
        end = writeClock(out, end, hours % 100, seconds / 60 % 60, seconds % 60);
        return writeFraction(out, end, (int) (span % MICROS_PER_SECOND), scale);
    }

    /** It measured faster than {@code LocalDate}. Years begin in March here, so that a leap day comes last. */
    private static int writeEpochDay(byte[] out, int at, int epochDay) {
        int quarterDays = 4 * (epochDay + DAYS_BEFORE_EPOCH) + 3;
        int inCentury = quarterDays % DAYS_PER_400_YEARS | 3;
        int year = 100 * (quarterDays / DAYS_PER_400_YEARS) + inCentury / DAYS_PER_4_YEARS;
        // From March on, every five months have 153 days.
        int fifths = 5 * (inCentury % DAYS_PER_4_YEARS / 4) + 2;
        int sinceJanuary = fifths / 153 + 2;
        return writeDate(out, at, year + sinceJanuary / 12, sinceJanuary % 12 + 1, fifths % 153 / 5 + 1);
    }

    private static int writeClock(byte[] out, int at, int hour, int minute, int second) {
        Words.set(out, at, threePairs(hour, minute, second, ':'));
        return at + 8;
    }

    private static int writeFraction(byte[] out, int at, int micros, int scale) {
        if (scale == 0) {
            return at;
        }
        Words.set(
                out, at, '.' | pair(micros / 10_000) << 8 | pair(micros / 100 % 100) << 24 | pair(micros % 100) << 40);
        return at + 1 + scale;
    }

    private static long threePairs(int first, int second, int third, long separator) {
        return pair(first) | separator << 16 | pair(second) << 24 | separator << 40 | pair(third) << 48;
    }

    /** Two digits of a word. The mask spares the check of the index. */
    private static long pair(int value) {
        return PAIRS[value & 127];
    }
}
