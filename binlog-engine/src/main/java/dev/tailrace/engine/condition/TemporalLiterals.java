package dev.tailrace.engine.condition;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times in the spellings that have one meaning. Each method gives null for any other text. */
final class TemporalLiterals {
    private static final String AFTER_HOUR =
            ":(?<minute>[0-5]\\d)(?::(?<second>[0-5]\\d)(?:\\.(?<fraction>\\d{1,6}))?)?";
    private static final Pattern TIME = Pattern.compile("(?<minus>-)?(?<hour>\\d{1,3})" + AFTER_HOUR);
    private static final Pattern DATE = Pattern.compile("(?<year>\\d{4})-(?<month>0\\d|1[0-2])-(?<day>[0-2]\\d|3[01])"
            + "(?:[ T](?<hour>[01]\\d|2[0-3])" + AFTER_HOUR + "(?<zone>Z)?)?");
    private static final int MAX_HOURS = 838;

    private TemporalLiterals() {}

    /** Zero parts and impossible days are allowed, since a column can hold them. */
    static @Nullable Value date(String text) {
        Matcher date = DATE.matcher(text);
        if (!date.matches() || date.group("zone") != null) {
            return null;
        }
        return new Value()
                .dateTime(
                        field(date, "year"),
                        field(date, "month"),
                        field(date, "day"),
                        field(date, "hour"),
                        field(date, "minute"),
                        field(date, "second"),
                        micros(date));
    }

    static @Nullable Value timestamp(String text) {
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            return null;
        }
        if (text.chars().noneMatch(next -> next >= '1' && next <= '9')) {
            return new Value().zeroTimestamp();
        }
        try {
            long midnight = LocalDateTime.of(field(date, "year"), field(date, "month"), field(date, "day"), 0, 0)
                    .toEpochSecond(ZoneOffset.UTC);
            return new Value().instant(midnight + seconds(date), micros(date));
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** MySQL would round a finer fraction than the column's, and MariaDB would not. */
    static @Nullable Value time(String text, int scale) {
        Matcher time = TIME.matcher(text);
        if (!time.matches() || field(time, "hour") > MAX_HOURS || micros(time) % (int) Math.pow(10, 6 - scale) != 0) {
            return null;
        }
        long span = seconds(time) * 1_000_000 + micros(time);
        return new Value().number(time.group("minus") == null ? span : -span);
    }

    private static long seconds(Matcher time) {
        return (field(time, "hour") * 60L + field(time, "minute")) * 60 + field(time, "second");
    }

    private static int micros(Matcher time) {
        String fraction = time.group("fraction");
        return fraction == null ? 0 : Integer.parseInt((fraction + "00000").substring(0, 6));
    }

    private static int field(Matcher match, String name) {
        String digits = match.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
