package dev.tailrace.launcher.stats;

import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Numbers and times for people. */
final class Figures {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB", "EB");
    private static final long[] SECONDS = {86_400, 3600, 60, 1};
    private static final List<String> TIME_UNITS = List.of("d", "h", "min", "s");

    private Figures() {}

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String bytes(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        double value = bytes / 1000.0;
        int unit = 0;
        for (; value >= 999.95; unit++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f %s", value, UNITS.get(unit));
    }

    static String percent(long part, long whole) {
        return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
    }

    /** In its two largest units. */
    static String duration(long seconds) {
        int unit = 0;
        while (unit < SECONDS.length - 1 && seconds < SECONDS[unit]) {
            unit++;
        }
        long rest = unit == SECONDS.length - 1 ? 0 : seconds % SECONDS[unit] / SECONDS[unit + 1];
        return seconds / SECONDS[unit] + " " + TIME_UNITS.get(unit)
                + (rest == 0 ? "" : " " + rest + " " + TIME_UNITS.get(unit + 1));
    }

    /** As {@code --start-time} takes it. */
    static String time(long seconds) {
        return Instant.ofEpochSecond(seconds).toString();
    }
}
