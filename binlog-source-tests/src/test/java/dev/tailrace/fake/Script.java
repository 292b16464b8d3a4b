package dev.tailrace.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The SQL script that every recording was made with, and the changes that it says each step must deliver. */
public final class Script {
    /** The step after this one unpacks to megabytes, so tests that read the log many times stop here. */
    public static final String LAST_SMALL_STEP = "stock altered";

    /** Nothing after this step can be known from the files alone. */
    public static final String LAST_LOGGED_STEP = "before unlogged rename";

    private static final String STEP = "-- step ";
    private static final String CHANGE = "-- > ";
    private static final int LONGEST_VALUE = 40;
    private static final List<String> LINES =
            new String(Recording.resource("script.sql"), UTF_8).lines().toList();

    private Script() {}

    /** The changes of these two steps and of all between them. */
    public static List<String> changes(String first, String last) {
        int end = lineOf(last) + 1;
        while (end < LINES.size() && !LINES.get(end).startsWith(STEP)) {
            end++;
        }
        return LINES.subList(lineOf(first), end).stream()
                .filter(line -> line.startsWith(CHANGE))
                .map(line -> line.substring(CHANGE.length()))
                .toList();
    }

    public static List<String> changes(String step) {
        return changes(step, step);
    }

    private static int lineOf(String step) {
        int line = LINES.indexOf(STEP + step);
        if (line < 0) {
            throw new IllegalArgumentException("The script has no step '" + step + "'.");
        }
        return line;
    }

    /** A change in the script's notation. */
    public static String spell(ChangeEvent change) {
        String head = change.type() + " " + (change.table() != null ? change.table() : change.database());
        return change instanceof RowChange row
                ? Stream.of(row.before(), row.after())
                        .filter(Objects::nonNull)
                        .map(image -> values(image).toString())
                        .collect(Collectors.joining(" to ", head + " ", ""))
                : head;
    }

    /** As a recording has them. */
    static Map<String, String> values(Row row) {
        Map<String, String> values = new LinkedHashMap<>();
        row.toMap().forEach((column, value) -> {
            String text = value == null ? null : value.toString();
            values.put(column, text != null && text.length() > LONGEST_VALUE ? "long text" : text);
        });
        return values;
    }
}
