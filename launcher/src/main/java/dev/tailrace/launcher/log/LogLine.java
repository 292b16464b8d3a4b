package dev.tailrace.launcher.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** One record as one line. Keys come from the constant pattern alone, so no value can add a key or a line. */
final class LogLine {
    private static final String PLACEHOLDER = "{}";

    /** {@code key="text"}, {@code key=word}, or else a word that belongs to no key. */
    private static final Pattern FIELD = Pattern.compile("([\\w.-]+)=(?:\"([^\"]*)\"|(\\S*))|\\S+");

    private static final Pattern WORD = Pattern.compile("[\\w.,:/@+*\\[\\]-]+");

    private final boolean json;
    private final StringJoiner fields;

    LogLine(LogSettings.Format format, Instant time, Level level) {
        json = format == LogSettings.Format.JSON;
        fields = json ? new StringJoiner(",", "{", "}\n") : new StringJoiner(" ", "", "\n");
        add("time", spell(time), false);
        add("level", level.name().toLowerCase(Locale.ROOT), false);
    }

    /** Takes a pattern such as {@code event=x sink={} error="{}"}, and a value for each placeholder. */
    void addAll(String pattern, @Nullable Object[] values) {
        Iterator<@Nullable Object> remaining = Arrays.asList(values).iterator();
        List<String> strayWords = new ArrayList<>();
        for (Matcher field = FIELD.matcher(pattern); field.find(); ) {
            String key = field.group(1);
            if (key == null) {
                strayWords.add(fill(field.group(), remaining));
            } else if (field.group(2) != null) {
                add(key, fill(field.group(2), remaining), true);
            } else if (field.group(3).equals(PLACEHOLDER) && remaining.hasNext()) {
                add(key, remaining.next(), false);
            } else {
                add(key, fill(field.group(3), remaining), false);
            }
        }
        if (!strayWords.isEmpty()) {
            add("message", String.join(" ", strayWords), true);
        }
    }

    void addStackTrace(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        add("stack_trace", trace.toString().strip(), true);
    }

    String finish() {
        return fields.toString();
    }

    private void add(String key, @Nullable Object value, boolean alwaysQuoted) {
        String text = String.valueOf(value);
        if (json) {
            boolean bare = value instanceof Long || value instanceof Integer || value instanceof Boolean;
            fields.add(quoted(key) + ":" + (bare ? text : quoted(text)));
        } else {
            fields.add(key + "=" + (alwaysQuoted || !WORD.matcher(text).matches() ? quoted(text) : text));
        }
    }

    /** Every run logs a line, and a {@code DateTimeFormatter} would load fifty classes for it. */
    private static String spell(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        return utc.toLocalDate() + "T" + padded(utc.getHour(), 2) + ":" + padded(utc.getMinute(), 2) + ":"
                + padded(utc.getSecond(), 2) + "." + padded(time.getNano() / 1_000_000, 3) + "Z";
    }

    private static String padded(int number, int digits) {
        String text = Integer.toString(number);
        return "0".repeat(digits - text.length()) + text;
    }

    private static String fill(String template, Iterator<@Nullable Object> values) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (int at; values.hasNext() && (at = template.indexOf(PLACEHOLDER, done)) >= 0; ) {
            text.append(template, done, at).append(values.next());
            done = at + PLACEHOLDER.length();
        }
        return text.append(template, done, template.length()).toString();
    }

    /** A JSON string, in which also Unicode's own line ends and a terminal's controls are escaped. */
    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            int named = "\"\\\n\r\t".indexOf(next);
            if (named >= 0) {
                quoted.append('\\').append("\"\\nrt".charAt(named));
            } else if (Character.isISOControl(next) || next == 0x2028 || next == 0x2029) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append('"').toString();
    }
}
