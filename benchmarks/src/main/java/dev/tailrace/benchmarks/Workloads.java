package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.workload.Workload;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that chooses which logs of changes are read. */
final class Workloads {
    @Option(names = "--workloads", split = ",", description = "Any of bulk and single.")
    private List<Workload> workloads = List.of(Workload.BULK, Workload.SINGLE);

    List<Workload> chosen() {
        return workloads;
    }
}
