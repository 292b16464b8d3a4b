package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.tool.Backlog;
import dev.tailrace.benchmarks.tool.TableCopier;
import dev.tailrace.benchmarks.workload.Workload;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "snapshot", description = "Copies a table of five million rows.")
final class SnapshotBenchmark implements Runnable {
    @Mixin
    private Throughput throughput = new Throughput();

    @Option(names = "--tools", split = ",", description = "Any of tailrace, debezium and dump.")
    private List<TableCopier> tools = List.of(TableCopier.values());

    @Option(names = "--tls", description = "Encrypt every tool's link.")
    private boolean tls;

    @Override
    public void run() {
        throughput.compare(
                "Copying a table, " + (tls ? "TLS" : "no TLS"), List.of(Workload.TABLE), List.of(), this::jobs);
    }

    private List<Job> jobs(Backlog backlog) {
        return tools.stream().map(tool -> tool.job(backlog, tls)).toList();
    }
}
