package dev.tailrace.benchmarks.throughput;

import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Runs;
import dev.tailrace.benchmarks.tool.Tool;
import dev.tailrace.benchmarks.workload.Workload;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One of Tailrace's timings, beside those of the tools that it is compared with. */
record Outcome(Workload workload, int rows, Tool tool, Timing timing, Map<Tool, Runs> others) {
    /** Those that are stored for the tools, at so many percent of the full size. */
    static List<Outcome> stored(Timings timings, int percent, List<Tool> tools) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Workload workload : Workload.values()) {
            int rows = workload.rows(percent);
            for (Tool tool : tools) {
                Map<Tool, Runs> others = new LinkedHashMap<>();
                for (Tool other : tool.comparedWith()) {
                    // Debezium cannot read MariaDB's compressed events. Its time for the same changes, plain, stands
                    // in.
                    Workload timed =
                            workload == Workload.COMPRESSED && other == Tool.DEBEZIUM ? Workload.BULK : workload;
                    timings.find(timed, rows, other).ifPresent(timing -> others.put(other, timing.runs()));
                }
                timings.find(workload, rows, tool)
                        .ifPresent(timing -> outcomes.add(new Outcome(workload, rows, tool, timing, others)));
            }
        }
        return outcomes;
    }

    static Report table(String title, List<Outcome> outcomes) {
        Report report = new Report(title, "Workload", "Through", "Time", "Memory", "Times the speed of");
        outcomes.forEach(outcome -> outcome.addTo(report));
        return report;
    }

    private void addTo(Report report) {
        report.add(
                "%s | %s | %s | %,d MB | %s",
                size(),
                tool.label(),
                timing.runs().time(),
                timing.runs().peakMegabytes(),
                others.entrySet().stream()
                        .map(other -> beside(other.getKey(), other.getValue()))
                        .collect(Collectors.joining("; ")));
    }

    private String size() {
        String log = timing.logBytes() < 1_000_000
                ? ""
                : String.format(Locale.ROOT, ", %,d MB", timing.logBytes() / 1_000_000);
        return String.format(Locale.ROOT, "%s (%,d rows%s)", workload, rows, log);
    }

    private String beside(Tool other, Runs runs) {
        double times = runs.median() / timing.runs().median();
        return String.format(
                Locale.ROOT,
                "%s× %s (%.2f s, %,d MB)",
                BigDecimal.valueOf(times).setScale(times < 2 ? 2 : 1, RoundingMode.DOWN),
                other.label(),
                runs.median(),
                runs.peakMegabytes());
    }
}
