package dev.tailrace.engine.verify;

/**
 * Spells dates and times as the servers print them. The sinks have their own code for this, and a fault in shared code
 * would make both sides wrong alike. For one thread.
 */
final class MomentText {
    private static final int MOST_DECIMALS = 6;
    private static final int MICROS_PER_SECOND = 1_000_000;

    private final byte[] bytes = new byte["0000-00-00 00:00:00.000000".length()];
    private int length;

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    MomentText date(int year, int month, int day) {
        length = 0;
        return digits(year, 4).put('-').digits(month, 2).put('-').digits(day, 2);
    }

    /** Follows {@link #date}. */
    MomentText timeOfDay(int hour, int minute, int second, int micros, int scale) {
        return put(' ').clock(hour, minute, second, micros, scale);
    }

    MomentText span(long micros, int scale) {
        length = 0;
        if (micros < 0) {
            put('-');
        }
        int seconds = (int) (Math.abs(micros) / MICROS_PER_SECOND);
        int rest = (int) (Math.abs(micros) % MICROS_PER_SECOND);
        return clock(seconds / 3600, seconds / 60 % 60, seconds % 60, rest, scale);
    }

    private MomentText clock(int hour, int minute, int second, int micros, int scale) {
        digits(hour, hour < 100 ? 2 : 3).put(':').digits(minute, 2).put(':').digits(second, 2);
        if (scale > 0) {
            put('.').digits(micros, MOST_DECIMALS);
            length -= MOST_DECIMALS - scale;
        }
        return this;
    }

    private MomentText digits(int value, int count) {
        int rest = value;
        for (int at = length + count - 1; at >= length; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        length += count;
        return this;
    }

    private MomentText put(char mark) {
        bytes[length++] = (byte) mark;
        return this;
    }
}
