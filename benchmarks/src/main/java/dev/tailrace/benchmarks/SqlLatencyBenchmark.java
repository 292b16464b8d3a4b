package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Job;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Sample;
import dev.tailrace.benchmarks.tool.Destination;
import dev.tailrace.benchmarks.tool.MirrorServer;
import dev.tailrace.benchmarks.tool.TailraceRun;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "sql-latency", description = "From sending an INSERT to reading its row in a PostgreSQL mirror.")
final class SqlLatencyBenchmark implements Part {
    /** Asking without a pause would take one of the cores. */
    private static final Duration BETWEEN_READS = Duration.ofMillis(1);

    @Mixin
    private SteadyInserts inserts = new SteadyInserts();

    @Override
    public Report measure(Options options) {
        try (Server source = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("latency"));
                Sql sql = source.connect();
                MirrorServer target = Destination.POSTGRES.start();
                Sql reader = target.connect()) {
            Shop.create(sql);
            TailraceRun mirror =
                    TailraceRun.printing(source, false, Shop.EVERY_TABLE).with(target.sinkKeys());
            Path state = Scratch.folder("state");
            mirror.notePosition(state);
            Process process = Unchecked.get(mirror.follow(state).redirectError(Redirect.INHERIT)::start);
            try {
                // This row shows that the mirror follows.
                sql.execute(Shop.insertEvent(0));
                Await.until("the first row", () -> lastId(reader) == 0);
                SteadyInserts.Latencies latencies = inserts.measure(sql, count -> arrivals(reader, count));
                return report(latencies, Cost.peakBytes(process) / 1e6);
            } finally {
                process.destroyForcibly().onExit().join();
            }
        }
    }

    /** Returns when each row was first read. */
    private static long[] arrivals(Sql reader, int count) {
        long[] arrived = new long[count];
        for (int seen = 0; seen < count; ) {
            LockSupport.parkNanos(BETWEEN_READS.toNanos());
            int last = lastId(reader);
            Arrays.fill(arrived, seen, last, System.nanoTime());
            seen = last;
        }
        Job.expectRows(count, Long.parseLong(reader.value("SELECT COUNT(*) FROM shop.events WHERE id > 0")));
        return arrived;
    }

    private static int lastId(Sql reader) {
        return Integer.parseInt(reader.value("SELECT COALESCE(MAX(id), -1) FROM shop.events"));
    }

    private static Report report(SteadyInserts.Latencies latencies, double megabytes) {
        Sample millis = latencies.millis();
        Report report = new Report(
                "From sending an INSERT to reading its row in PostgreSQL",
                "Inserts a second",
                "p50",
                "p99",
                "Worst",
                "Memory");
        report.add(
                "%.0f | %.1f ms | %.1f ms | %.1f ms | %.0f MB",
                latencies.rate(), millis.percentile(50), millis.percentile(99), millis.percentile(100), megabytes);
        return report;
    }
}
