package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Timings;
import dev.tailrace.benchmarks.tool.Backlog;
import dev.tailrace.benchmarks.tool.Follower;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options and the method that the benchmarks of whole workloads share. */
final class Throughput {
    @Option(names = "--percent", description = "How much of each workload to generate.")
    private int percent = 100;

    @Option(names = "--runs", description = "Timed runs of each tool.")
    private int runs = 3;

    @Option(names = "--keep", paramLabel = "FOLDER", description = "Keep the generated data here, and reuse it.")
    private @Nullable Path keep;

    /**
     * Prints how long each job takes on each workload, beside the first job's time.
     *
     * @param followers the tools that must have noted their position before the workload is written
     */
    void compare(String title, List<Workload> workloads, List<Follower> followers, Function<Backlog, List<Job>> jobs) {
        Report report = new Report(
                title + ", median of " + runs + " runs",
                "Workload",
                "Tool",
                "Seconds",
                "Range",
                "Rows a second",
                "Relative time",
                "Peak memory");
        Path root = keep == null ? Scratch.folder("benchmark") : keep.toAbsolutePath();
        for (Workload workload : workloads) {
            try (Backlog backlog = Backlog.open(root, workload, percent, followers)) {
                List<Timings> results = time(jobs.apply(backlog));
                for (Timings timings : results) {
                    report.add(
                            "%s | %s | %.2f | %.2f to %.2f | %,.0f | %.2f | %d MB",
                            backlog,
                            timings.name(),
                            timings.median(),
                            timings.fastest(),
                            timings.slowest(),
                            backlog.rows() / timings.median(),
                            timings.median() / results.get(0).median(),
                            timings.peakMegabytes());
                }
            }
        }
        report.print();
    }

    /** The jobs take turns, so that a change in the machine's load falls on them all. */
    private List<Timings> time(List<Job> jobs) {
        for (Job job : jobs) {
            Report.progress("checking the output of " + job.name());
            job.verify();
        }
        List<Timings> results = jobs.stream().map(Timings::new).toList();
        for (int run = 0; run < runs; run++) {
            results.forEach(Timings::runOnce);
        }
        return results;
    }
}
