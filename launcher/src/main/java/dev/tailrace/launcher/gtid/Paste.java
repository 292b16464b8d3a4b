package dev.tailrace.launcher.gtid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the GTIDs in what a mysql client printed: a table, tab-separated columns, {@code \G} output or the bare value.
 * It takes the layout apart rather than search for what looks like a GTID, so that a damaged one reaches the parser and
 * is refused there instead of being left out.
 */
final class Paste {
    /** A column's heading: a name, a variable or a function call. Having no dash outside brackets, it is no GTID. */
    private static final String NAME = "[@A-Za-z_][\\w@.]*+(?:\\(.*\\))?";

    private static final String VARIABLE_NAME = "Variable_name";

    private static final Pattern HEADING = Pattern.compile(NAME);
    private static final Pattern GTID_QUERY = Pattern.compile("(?i)\\s*+(?:@@[\\w.]*gtid|gtid_subtract\\().*");
    private static final Pattern LABELLED = Pattern.compile("\\s*+(" + NAME + "):(\\s.*)?");
    private static final Pattern DECORATION = Pattern.compile(String.join(
            "|",
            "(?:mysql|(?:MariaDB|MySQL) \\[.*?\\]| *+['\"-])>.*", // A prompt, and what was typed at it.
            "\\s*+\\+[-+]++\\s*+",
            "\\s*+\\*++ \\d++\\. row \\*++\\s*+",
            "\\s*+\\d++ rows? in set.*",
            "mysql: \\[Warning\\] .*"));
    private static final Pattern ESCAPED_SPACE = Pattern.compile("\\\\{1,2}[nr]");
    private static final Pattern SPACE_AFTER_COMMA = Pattern.compile(",\\s++");
    private static final Pattern QUOTED = Pattern.compile("(?s)['\"`\u2018\u201c](.*)['\"`\u2019\u201d];?");
    private static final Pattern LIKE_GTIDS = Pattern.compile("(?s)\\d++-.*|.*:.*");

    private record Field(String label, String value) {
        boolean mayHoldGtids() {
            boolean named = label.toLowerCase(Locale.ROOT).contains("gtid");
            return value.isEmpty()
                    ? named
                    : (named || label.isEmpty()) && LIKE_GTIDS.matcher(value).matches();
        }
    }

    private Paste() {}

    /** @throws IllegalArgumentException if the text shows several sets, none, or one cut short */
    static String gtidsIn(String pasted) {
        String text = unfolded(pasted);
        if (text.isBlank()) {
            return "";
        }
        List<String> lines = text.lines()
                .filter(line -> !DECORATION.matcher(line).matches())
                .dropWhile(String::isBlank)
                .toList();
        List<Field> fields = namedByVariable(fields(lines));
        if (fields.size() > 1) {
            fields = fields.stream().filter(Field::mayHoldGtids).toList();
        }
        if (fields.isEmpty()) {
            throw new IllegalArgumentException(
                    "The text shows no GTID set. Give the value of @@gtid_executed (MySQL) or"
                            + " @@gtid_binlog_pos (MariaDB), or '' for the empty set");
        }
        if (fields.size() > 1) {
            String labels = fields.stream()
                    .map(Field::label)
                    .filter(label -> !label.isEmpty())
                    .distinct()
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException("The text shows " + fields.size() + " GTID sets"
                    + (labels.isEmpty() ? "" : " (" + labels + ")") + ". Keep one, or join them with commas");
        }
        String gtids = unquoted(fields.get(0).value());
        if (gtids.endsWith(",")) {
            throw new IllegalArgumentException("The set ends in a comma, as when only its first line is"
                    + " copied. Give all its lines, or drop the comma");
        }
        return gtids;
    }

    /** Puts each set on one line: the server breaks one only after a comma. */
    private static String unfolded(String pasted) {
        String text = unquoted(pasted.replace("\uFEFF", "").replace('\u00A0', ' '));
        return SPACE_AFTER_COMMA
                .matcher(ESCAPED_SPACE.matcher(text).replaceAll("\n"))
                .replaceAll(",");
    }

    private static List<Field> fields(List<String> lines) {
        // "Empty set" means that the query found no row, which says nothing of the server's GTIDs.
        if (lines.isEmpty() || lines.get(0).strip().startsWith("Empty set")) {
            return List.of();
        }
        return LABELLED.matcher(lines.get(0)).matches() ? labelledLines(lines) : columns(lines);
    }

    private static List<Field> labelledLines(List<String> lines) {
        List<String> labels = new ArrayList<>();
        List<StringBuilder> values = new ArrayList<>();
        for (String line : lines) {
            Matcher labelled = LABELLED.matcher(line);
            if (labelled.matches()) {
                labels.add(labelled.group(1));
                values.add(new StringBuilder(line.substring(labelled.end(1) + 1)));
            } else {
                values.get(values.size() - 1).append('\n').append(line);
            }
        }
        return IntStream.range(0, labels.size())
                .mapToObj(i -> new Field(labels.get(i), values.get(i).toString().strip()))
                .toList();
    }

    private static List<Field> columns(List<String> lines) {
        List<List<String>> rows =
                lines.stream().filter(line -> !line.isBlank()).map(Paste::cells).toList();
        List<String> headings = rows.get(0);
        boolean headed =
                headings.stream().allMatch(cell -> HEADING.matcher(cell).matches());
        if (headed && rows.size() > 1) {
            return under(headings, rows.subList(1, rows.size()));
        }
        if (headed && lines.size() > 1 && GTID_QUERY.matcher(lines.get(0)).matches()) {
            return List.of(new Field(headings.get(0), "")); // Batch mode prints an empty value as a blank line.
        }
        boolean variables =
                headings.size() == 2 && HEADING.matcher(headings.get(0)).matches();
        return under(variables ? List.of(VARIABLE_NAME, "Value") : Collections.nCopies(headings.size(), ""), rows);
    }

    private static List<Field> under(List<String> headings, List<List<String>> rows) {
        if (headings.size() == 1) {
            // Further rows are most often one set that a terminal has wrapped, so the parser must see them all.
            return List.of(new Field(
                    headings.get(0), rows.stream().flatMap(List::stream).collect(Collectors.joining("\n"))));
        }
        List<Field> fields = new ArrayList<>();
        for (List<String> row : rows) {
            if (row.size() != headings.size()) {
                throw new IllegalArgumentException(
                        "The rows of the table differ in their number of columns. If a terminal"
                                + " has wrapped them, give the set alone");
            }
            IntStream.range(0, row.size()).forEach(i -> fields.add(new Field(headings.get(i), row.get(i))));
        }
        return fields;
    }

    /** SHOW VARIABLES gives a value's name in the field before it. */
    private static List<Field> namedByVariable(List<Field> fields) {
        List<Field> named = new ArrayList<>(fields);
        for (int i = 1; i < fields.size(); i++) {
            if (fields.get(i - 1).label().equalsIgnoreCase(VARIABLE_NAME)) {
                named.set(i, new Field(fields.get(i - 1).value(), fields.get(i).value()));
            }
        }
        return named;
    }

    private static List<String> cells(String line) {
        String row = line.strip();
        int start = row.startsWith("|") ? 1 : 0;
        int end = row.length() > start && row.endsWith("|") ? row.length() - 1 : row.length();
        String[] cells = start > 0 || end < row.length()
                ? row.substring(start, end).split("\\|", -1)
                : line.stripLeading().split("\t", -1);
        return Stream.of(cells).map(String::strip).toList();
    }

    private static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text.strip());
        return quoted.matches() ? quoted.group(1) : text;
    }
}
