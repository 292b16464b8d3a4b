package dev.tailrace.benchmarks.throughput;

import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Runs;
import dev.tailrace.benchmarks.tool.Backlog;
import dev.tailrace.benchmarks.tool.Tool;
import dev.tailrace.benchmarks.workload.Workload;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "growth", description = "Times workloads at their size and at ten times that.")
public final class Growth implements Part {
    private static final int FACTOR = 10;

    @Option(names = "--tools", split = ",", description = "Any of Tailrace's interfaces.")
    private List<Tool> tools = List.of(Tool.TAILRACE, Tool.READ, Tool.SNAPSHOT);

    /** An emulated MySQL would take hours to write its workloads at this size. */
    @Option(names = "--workloads", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Workload> workloads = Workload.logged().stream()
            .filter(workload -> workload.server().isMariaDb() && workload != Workload.TEN)
            .toList();

    @Override
    public Report measure(Options options) {
        Timings timings = new Timings(options);
        Report report =
                new Report("At ten times the rows", "Workload", "Through", "Rows", "Time", "Time ratio", "Memory");
        for (Workload workload : workloads) {
            int rows = workload.rows(options.percent());
            timings.take(workload, rows, tools);
            timings.take(workload, FACTOR * rows, tools);
            if (options.prepareOnly()) {
                continue;
            }
            // Together they would fill 100 GB.
            Backlog.discard(options.data(), workload, FACTOR * rows);
            for (Tool tool :
                    tools.stream().filter(each -> each.canTake(workload)).toList()) {
                Runs small = timings.find(workload, rows, tool).orElseThrow().runs();
                Runs large = timings.find(workload, FACTOR * rows, tool)
                        .orElseThrow()
                        .runs();
                double ratio = large.median() / small.median();
                report.add(
                        "%s | %s | %,d and %,d | %.2f and %.2f s | %.1f | %d and %d MB",
                        workload,
                        tool.label(),
                        rows,
                        FACTOR * rows,
                        small.median(),
                        large.median(),
                        ratio,
                        small.peakMegabytes(),
                        large.peakMegabytes());
            }
        }
        return report;
    }
}
