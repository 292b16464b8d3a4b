package dev.tailrace.benchmarks.throughput;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Runs;
import dev.tailrace.benchmarks.tool.Backlog;
import dev.tailrace.benchmarks.tool.Tool;
import dev.tailrace.benchmarks.workload.Workload;
import dev.tailrace.it.support.Unchecked;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Times tools on workloads. Each timing is a file, so that tables can be made of whatever has been run. */
record Timings(Options options) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Instant STARTED =
            Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());

    Optional<Timing> find(Workload workload, int rows, Tool tool) {
        Path file = file(workload, rows, tool);
        return Files.exists(file)
                ? Optional.of(Unchecked.get(() -> JSON.readValue(file.toFile(), Timing.class)))
                : Optional.empty();
    }

    /** Leaves out the tools that cannot take the workload, and those that this process has timed on it already. */
    void take(Workload workload, int rows, List<Tool> tools) {
        List<Tool> due = tools.stream()
                .filter(tool -> tool.canTake(workload) && runs(tool) > 0 && !isFresh(workload, rows, tool))
                .filter(tool -> tool.isPeer() || !options.prepareOnly())
                .toList();
        Map<Tool, Job> jobs = new EnumMap<>(Tool.class);
        try (Backlog backlog = Backlog.open(options.data(), workload, rows, Tool.mirrorsResumedBy(tools))) {
            due.forEach(tool -> jobs.put(tool, tool.job(backlog)));
            jobs.forEach((tool, job) -> verify(backlog, workload, tool, job));
            if (!options.prepareOnly()) {
                inTurns(workload, jobs).forEach((tool, costs) -> {
                    Timing timing = new Timing(
                            new Runs(costs), backlog.logBytes(), Instant.now().toString());
                    Unchecked.run(
                            () -> JSON.writeValue(file(workload, rows, tool).toFile(), timing));
                });
            }
        } finally {
            jobs.values().forEach(Job::close);
        }
    }

    /** Drops the timings that a failed run was to replace, so that no table shows them as current. */
    void forget(Workload workload, int rows, List<Tool> tools) {
        tools.stream()
                .filter(tool -> !tool.isPeer())
                .forEach(tool -> Unchecked.run(() -> Files.deleteIfExists(file(workload, rows, tool))));
    }

    /** A peer does not change from one run to the next, so its output is checked once for the same data. */
    private static void verify(Backlog backlog, Workload workload, Tool tool, Job job) {
        Runnable check = () -> {
            Report.progress(workload + ": checking " + tool);
            job.verify();
        };
        if (tool.isPeer()) {
            backlog.once("verified-" + tool, check);
        } else {
            check.run();
        }
    }

    /** The jobs take turns, so that a change in the machine's load falls on them all. */
    private Map<Tool, List<Cost>> inTurns(Workload workload, Map<Tool, Job> jobs) {
        Map<Tool, List<Cost>> costs = new EnumMap<>(Tool.class);
        for (int run = 0; run < Math.max(options.runs(), options.peerRuns()); run++) {
            for (Tool tool : jobs.keySet()) {
                if (run < runs(tool)) {
                    Cost cost = jobs.get(tool).run();
                    costs.computeIfAbsent(tool, first -> new ArrayList<>()).add(cost);
                    Report.progress(String.format(Locale.ROOT, "%s: %s took %.2f s", workload, tool, cost.seconds()));
                }
            }
        }
        return costs;
    }

    /** A limit is quick, and varies as much as Tailrace does, so it runs as often. */
    private int runs(Tool tool) {
        boolean quick =
                List.of(Tool.RAW, Tool.PSQL, Tool.REPLICA, Tool.PRODUCER).contains(tool) && options.peerRuns() > 0;
        return tool.isPeer() && !quick ? options.peerRuns() : options.runs();
    }

    private boolean isFresh(Workload workload, int rows, Tool tool) {
        return find(workload, rows, tool)
                .filter(timing -> Instant.parse(timing.taken()).isAfter(STARTED))
                .isPresent();
    }

    private Path file(Workload workload, int rows, Tool tool) {
        return options.results().resolve(workload + "-" + rows + "." + tool + ".json");
    }
}
