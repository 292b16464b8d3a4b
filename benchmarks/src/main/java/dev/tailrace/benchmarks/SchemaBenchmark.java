package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Timings;
import dev.tailrace.benchmarks.tool.TailraceRun;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Starts on a server with many tables, for the first time and again.")
final class SchemaBenchmark implements Runnable {
    private static final TailraceRun TAILRACE = new TailraceRun(false);

    @Option(names = "--tables", description = "InnoDB tables of eleven columns.")
    private int tables = 10_000;

    @Option(names = "--runs", description = "Timed runs of each start.")
    private int runs = 3;

    @Override
    public void run() {
        Report report = new Report(
                "Starting with " + tables + " tables, median of " + runs + " runs",
                "Start",
                "Seconds",
                "Range",
                "Peak memory");
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("schema"), "--debug-no-sync")) {
            Report.progress("creating the tables");
            server.execute(
                    "SET sql_log_bin = 0",
                    Shop.SCHEMA,
                    "FOR i IN 3.." + tables
                            + " DO EXECUTE IMMEDIATE CONCAT('CREATE TABLE t', i, ' LIKE orders'); END FOR");
            Path seeded = Scratch.folder("state");
            TAILRACE.notePosition(server, seeded);
            for (Job job : List.of(
                    start("First, from the catalogue", server, () -> Scratch.folder("state")),
                    start("Later, from the checkpoint", server, () -> seeded))) {
                job.verify();
                Timings timings = new Timings(job);
                for (int run = 0; run < runs; run++) {
                    timings.runOnce();
                }
                report.add(
                        "%s | %.2f | %.2f to %.2f | %d MB",
                        job.name(), timings.median(), timings.fastest(), timings.slowest(), timings.peakMegabytes());
            }
        }
        report.print();
    }

    /** There are no changes to read, so the run must print none. */
    private static Job start(String name, Server server, Supplier<Path> state) {
        return new PrintingJob(name, () -> TAILRACE.finish(server, state.get(), 0), line -> true, 0);
    }
}
