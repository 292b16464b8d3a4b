package dev.tailrace.source.core.check;

import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a replica's status says of one source. */
public final class ChannelState {
    private ChannelState() {}

    /** The threads that are not running and their error numbers, as {@code name=value}; empty if both run. */
    public static String trouble(Map<String, String> channel) {
        String idle = columns(channel, "(slave|replica)_(io|sql)_running", "Yes");
        // The error's text is left out, because it can quote a row.
        String errors = idle.isEmpty() ? "" : errors(channel);
        return errors.isEmpty() ? idle : idle + ", " + errors;
    }

    static String errors(Map<String, String> channel) {
        return columns(channel, "last_(io|sql)_errno", "0");
    }

    /** The columns of these names that are neither empty nor as usual, as {@code name=value}. */
    static String columns(Map<String, String> channel, String names, String usual) {
        Pattern wanted = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
        StringJoiner unusual = new StringJoiner(", ");
        new TreeMap<>(channel).forEach((name, value) -> {
            if (wanted.matcher(name).matches() && !value.isEmpty() && !value.equals(usual)) {
                unusual.add(name + "=" + value);
            }
        });
        return unusual.toString();
    }
}
