package dev.tailrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Sample;
import dev.tailrace.benchmarks.tool.Debezium;
import dev.tailrace.benchmarks.tool.Follower;
import dev.tailrace.benchmarks.tool.TailraceRun;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.io.BufferedReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "latency", description = "From sending an INSERT to reading its line from the tool's stdout.")
final class LatencyBenchmark implements Part {
    @Option(names = "--tls", description = "Encrypt each tool's link.")
    private boolean tls;

    @Mixin
    private SteadyInserts inserts = new SteadyInserts();

    @Override
    public Report measure(Options options) {
        Report report = new Report(
                "From sending an INSERT to its line on stdout" + (tls ? ", with TLS" : ""),
                "Tool",
                "Inserts a second",
                "p50",
                "p99",
                "Worst");
        measure(server -> TailraceRun.printing(server, tls, Shop.EVERY_TABLE), report);
        if (options.peerRuns() > 0) {
            measure(server -> new Debezium(server, tls, Shop.EVERY_TABLE), report);
        }
        return report;
    }

    private void measure(Function<Server, Follower> tool, Report report) {
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("latency"));
                Sql sql = server.connect()) {
            Follower follower = tool.apply(server);
            Report.progress("measuring " + follower.name());
            Shop.create(sql);
            Path state = Scratch.folder("state");
            follower.notePosition(state);
            Process process = Unchecked.get(follower.follow(state).redirectError(Redirect.INHERIT)::start);
            try {
                BufferedReader lines = process.inputReader(UTF_8);
                // This row's line shows that the tool has connected.
                sql.execute(Shop.insertEvent(0));
                arrivals(lines, 1);

                SteadyInserts.Latencies latencies = inserts.measure(sql, count -> arrivals(lines, count));
                Sample millis = latencies.millis();
                report.add(
                        "%s | %.0f | %.2f ms | %.2f ms | %.2f ms",
                        follower.name(),
                        latencies.rate(),
                        millis.percentile(50),
                        millis.percentile(99),
                        millis.percentile(100));
            } finally {
                process.destroyForcibly().onExit().join();
            }
        }
    }

    /** Returns when each of the next rows was read. */
    private static long[] arrivals(BufferedReader lines, int count) {
        long[] arrived = new long[count];
        for (int i = 0; i < count; i++) {
            String line = Unchecked.get(lines::readLine);
            arrived[i] = System.nanoTime();
            if (line == null || !Shop.isJsonRow(line)) {
                throw new IllegalStateException("Expected a row, but read " + line);
            }
        }
        return arrived;
    }
}
