package dev.tailrace.benchmarks.measure;

import java.util.Collections;
import java.util.Locale;

/** A Markdown table of figures, under a heading. */
public final class Report {
    private final StringBuilder text = new StringBuilder();

    public Report(String title, String... columns) {
        text.append("### ").append(title).append("\n\n");
        row(String.join(" | ", columns));
        row(String.join(" | ", Collections.nCopies(columns.length, "---")));
    }

    public static void progress(String message) {
        System.err.println("benchmark: " + message);
    }

    /** @param cells a format for the whole row, with {@code |} between its cells */
    @SuppressWarnings("AnnotateFormatMethod")
    public void add(String cells, Object... values) {
        row(String.format(Locale.ROOT, cells, values));
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void row(String cells) {
        text.append("| ").append(cells).append(" |\n");
    }
}
