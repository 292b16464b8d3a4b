package dev.tailrace.launcher.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Finding.Verdict;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.launcher.terminal.Printable;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Help.Ansi;

/** Findings under their headings, to be read at a glance. A fix has a line of its own, never wrapped. */
public final class Report {
    private static final int TEXT_WIDTH = 78;
    private static final String INDENT = " ".repeat(22);

    /** Each heading's findings are keyed by themselves without their fixes. */
    private final Map<String, Map<Finding, Finding>> sections = new LinkedHashMap<>();

    Report() {}

    /** Sinks share a server, so the same finding can come again. It is kept once, with each sink's fixes. */
    void add(String heading, List<Finding> findings) {
        for (Finding finding : findings) {
            sections.computeIfAbsent(heading, any -> new LinkedHashMap<>())
                    .merge(withFixes(finding, Stream.empty()), finding, Report::withFixesOfBoth);
        }
    }

    private static Finding withFixesOfBoth(Finding first, Finding again) {
        return withFixes(first, Stream.concat(first.fixes().stream(), again.fixes().stream()));
    }

    private static Finding withFixes(Finding finding, Stream<Fix> fixes) {
        return new Finding(
                finding.verdict(),
                finding.topic(),
                finding.message(),
                fixes.distinct().toList());
    }

    public List<Finding> findings() {
        return sections.values().stream()
                .flatMap(section -> section.values().stream())
                .toList();
    }

    public boolean hasFailures() {
        return count(Verdict.FAILURE) > 0;
    }

    public void print(PrintWriter out, Ansi ansi) {
        sections.forEach((heading, findings) -> {
            out.println(printable(heading));
            findings.values().forEach(finding -> print(finding, out, ansi));
            out.println();
        });
        out.println((hasFailures() ? "Not ready: " : "Ready: ") + counted(Verdict.FAILURE, "failure") + ", "
                + counted(Verdict.WARNING, "warning") + ".");
        out.flush();
    }

    private static void print(Finding finding, PrintWriter out, Ansi ansi) {
        String mark = switch (finding.verdict()) {
            case OK -> "@|green ok|@  ";
            case NOTE -> "@|cyan note|@";
            case WARNING -> "@|bold,yellow WARN|@";
            case FAILURE -> "@|bold,red FAIL|@";
        };
        out.printf("  %s  %-12s  %s%n", ansi.string(mark), finding.topic(), wrapped(printable(finding.message())));
        for (Fix fix : finding.fixes()) {
            out.printf("%20s  %s%n", fix.place() + ":", printable(fix.text()));
        }
    }

    private static String wrapped(String text) {
        return String.join("\n" + INDENT, Printable.wrapped(text, TEXT_WIDTH));
    }

    /** A name from the server must not start a line of its own, or steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
    }

    private String counted(Verdict verdict, String noun) {
        long count = count(verdict);
        return (count == 0 ? "no" : count) + " " + noun + (count == 1 ? "" : "s");
    }

    private long count(Verdict verdict) {
        return findings().stream()
                .filter(finding -> finding.verdict() == verdict)
                .count();
    }
}
