package dev.tailrace.launcher.verify;

import static java.util.stream.Collectors.joining;

import dev.tailrace.engine.verify.Difference;
import dev.tailrace.engine.verify.Findings;
import dev.tailrace.engine.verify.TableReport;
import dev.tailrace.engine.verify.Verification;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Prints what a verification has found: a line for each table, some of its rows, and a summary.
 *
 * @param mostRows how many of a table's rows to list
 */
public record VerifyReport(PrintWriter out, int mostRows) {
    public void print(String sink, Verification.Result result) {
        result.tables().forEach(this::print);
        String counts = Stream.of(TableReport.Verdict.values())
                .map(verdict -> counted(
                        result.tables().stream()
                                .filter(table -> table.verdict() == verdict)
                                .count(),
                        verdict))
                .filter(text -> !text.isEmpty())
                .collect(joining(", "));
        line(sink + ": " + (result.isEqual() ? "equal" : "not equal") + " (tables: "
                + (counts.isEmpty() ? "none" : counts) + ")");
    }

    private void print(TableReport table) {
        StringJoiner facts = new StringJoiner("; ", table.name() + ": " + word(table.verdict()) + " (", ")");
        if (table.isTableMissing()) {
            facts.add("the mirror has no such table");
        }
        if (!table.missingColumns().isEmpty()) {
            facts.add("the mirror lacks the columns " + String.join(", ", table.missingColumns()));
        }
        if (table.verdict() == TableReport.Verdict.EQUAL) {
            facts.add("rows: " + table.rows());
        }
        if (table.proved().count() > 0) {
            facts.add("rows: " + counts(table.proved()));
        }
        if (table.suspected().count() > 0) {
            facts.add("rows not settled: " + table.suspected().count());
        }
        if (table.reason() != null) {
            facts.add(table.reason());
        }
        line(facts.toString());
        list(table.proved(), "");
        list(table.suspected(), "perhaps ");
    }

    private static String counts(Findings rows) {
        return Stream.of(Difference.Kind.values())
                        .map(kind -> counted(rows.count(kind), kind))
                        .filter(text -> !text.isEmpty())
                        .collect(joining(", "))
                + (rows.columns().isEmpty() ? "" : " in " + String.join(", ", rows.columns()));
    }

    private void list(Findings rows, String qualifier) {
        List<Difference> shown = rows.shown().stream()
                .sorted(Comparator.comparing(Difference::kind)
                        .thenComparing(row -> row.key().length())
                        .thenComparing(Difference::key))
                .limit(mostRows)
                .toList();
        for (Difference row : shown) {
            line("  " + qualifier + word(row.kind()) + " " + row.key()
                    + (row.rows() > 1 ? " (" + row.rows() + " times)" : "")
                    + (row.columns().isEmpty() ? "" : " in " + String.join(", ", row.columns())));
        }
        long rest = rows.count() - shown.stream().mapToLong(Difference::rows).sum();
        if (rest > 0 && !shown.isEmpty()) {
            line("  and " + rest + " more");
        }
    }

    private static String counted(long count, Enum<?> what) {
        return count == 0 ? "" : count + " " + word(what);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public void line(String text) {
        out.println(printable(text));
        out.flush();
    }

    /** Names and keys are users' text, which must neither start a line nor command the terminal. */
    static String printable(String text) {
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            boolean hidden = Character.isISOControl(each) || Character.getType(each) == Character.FORMAT;
            safe.append(hidden ? "\\u" + HexFormat.of().toHexDigits(each) : String.valueOf(each));
        }
        return safe.toString();
    }
}
