package dev.tailrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Sample;
import dev.tailrace.it.product.Tailrace;
import dev.tailrace.it.server.Database;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "snapshot-latency",
        description = "From sending an INSERT to its line on stdout, while its table is copied.")
final class SnapshotLatencyBenchmark implements Part {
    private static final long ROWS = 50_000_000;
    private static final long ROWS_PER_INSERT = 500_000;

    @Option(names = "--rate", description = "Inserts a second.")
    private int rate = 200;

    @Override
    public Report measure(Options options) {
        Report report = new Report("A change during a snapshot", "Rows copied", "In", "p50", "p99", "Worst", "Memory");
        long rows = ROWS * options.percent() / 100;
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("snapshot-latency"));
                Database database = server.newDatabase();
                Tailrace tailrace = new Tailrace()) {
            fill(database, rows);
            tailrace.configure(database, "sinks.out.start = snapshot, source.tls.mode = disabled");
            // grep passes over the copy's rows faster than this process could.
            List<Process> pipeline = Unchecked.get(() -> ProcessBuilder.startPipeline(List.of(
                    new ProcessBuilder(
                            Programs.inProject("bin/tailrace").toString(),
                            "run",
                            "-c",
                            tailrace.configFile().toString()),
                    new ProcessBuilder("grep", "--line-buffered", "-v", "-F", "{\"type\":\"SNAPSHOT\","))));
            try {
                copy(database, rows, pipeline, report);
            } finally {
                pipeline.forEach(process -> process.destroyForcibly().onExit().join());
            }
        }
        return report;
    }

    private static void fill(Database database, long rows) {
        Report.progress("writing " + rows + " rows");
        database.execute(
                "CREATE TABLE t (id BIGINT PRIMARY KEY, customer INT, total DECIMAL(12, 2), note VARCHAR(40))",
                "SET sql_log_bin = 0");
        for (long first = 1; first <= rows; first += ROWS_PER_INSERT) {
            database.execute("INSERT INTO t SELECT seq, seq %% 100000, seq / 100, MD5(seq) FROM seq_%d_to_%d"
                    .formatted(first, Math.min(rows, first + ROWS_PER_INSERT - 1)));
        }
        database.execute("SET sql_log_bin = 1");
    }

    private void copy(Database database, long rows, List<Process> pipeline, Report report) {
        BufferedReader lines = pipeline.get(1).inputReader(UTF_8);
        requireNonNull(Unchecked.get(lines::readLine), "The copy did not start.");
        long start = System.nanoTime();
        CompletableFuture<List<Long>> reading = CompletableFuture.supplyAsync(() -> arrivalsUntilTheEnd(lines));
        List<Long> sent = new ArrayList<>();
        while (!reading.isDone()) {
            LockSupport.parkNanos(start + sent.size() * 1_000_000_000L / rate - System.nanoTime());
            sent.add(System.nanoTime());
            database.execute("INSERT INTO t VALUES (-" + sent.size() + ", 0, 0, 'new')");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        List<Long> arrived = reading.join();
        Sample millis =
                new Sample(IntStream.range(0, arrived.size()).mapToDouble(i -> (arrived.get(i) - sent.get(i)) / 1e6));
        double megabytes = Cost.peakBytes(pipeline.get(0)) / 1e6;
        report.add(
                "%,d | %.1f s | %.1f ms | %.1f ms | %.1f ms | %.0f MB",
                rows, seconds, millis.percentile(50), millis.percentile(99), millis.percentile(100), megabytes);
    }

    private static List<Long> arrivalsUntilTheEnd(BufferedReader lines) {
        List<Long> arrived = new ArrayList<>();
        while (requireNonNull(Unchecked.get(lines::readLine), "The copy did not end.")
                .startsWith("{\"type\":\"INSERT\"")) {
            arrived.add(System.nanoTime());
        }
        return arrived;
    }
}
