package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.PrintingJob;
import dev.tailrace.benchmarks.tool.Backlog;
import dev.tailrace.benchmarks.tool.RawDump;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "read", description = "Decodes a binlog file to text.")
final class ReadBenchmark implements Runnable {
    @Mixin
    private Workloads workloads = new Workloads();

    @Mixin
    private Throughput throughput = new Throughput();

    @Override
    public void run() {
        throughput.compare("Reading a binlog file", workloads.chosen(), List.of(), ReadBenchmark::jobs);
    }

    private static List<Job> jobs(Backlog backlog) {
        Path schema = Scratch.folder("schema").resolve("schema.sql");
        Unchecked.run(() -> Files.writeString(schema, Shop.SCHEMA));
        String binlog = backlog.binlog().toString();
        ProcessBuilder tailrace = new ProcessBuilder(
                Programs.inProject("bin/tailrace").toString(), "read", binlog, "--schema", schema.toString());
        ProcessBuilder decode = new ProcessBuilder(RawDump.program(), "-v", "--base64-output=decode-rows", binlog);
        return List.of(
                new PrintingJob("tailrace read", () -> tailrace, Shop::isJsonRow, backlog.rows()),
                new PrintingJob(
                        "mariadb-binlog -v",
                        () -> decode,
                        Pattern.compile("^### (INSERT INTO|UPDATE|DELETE FROM) ")
                                .asPredicate(),
                        backlog.rows()));
    }
}
