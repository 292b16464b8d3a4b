package dev.tailrace.benchmarks.feed;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.Sample;
import dev.tailrace.benchmarks.measure.StolenTime;
import dev.tailrace.it.feed.BinlogReader;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Background;
import dev.tailrace.it.support.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One reader lives through all but the first measurement, so its peak memory covers them all. */
@Command(name = "feed", description = "The GTID feed for ProxySQL: start, latency, 200 clients and memory.")
public final class FeedBenchmark implements Part {
    private static final int STARTS = 5;
    private static final int COMMITS_A_SECOND = 800;
    private static final int CLIENTS = 200;
    private static final int WRITERS = 2;
    private static final String INSERT = "INSERT INTO d.t VALUES (NULL)";

    enum Measure {
        START,
        LATENCY,
        CLIENTS,
        MEMORY
    }

    @Option(names = "--measures", split = ",", description = "Any of start, latency, clients and memory.")
    private List<Measure> measures = List.of(Measure.values());

    @Option(names = "--no-tls", description = "Leave the link to the server unencrypted.")
    private boolean noTls;

    private int percent;

    @Override
    public Report measure(Options options) {
        percent = options.percent();
        Report report = new Report("The GTID feed, " + (noTls ? "no TLS" : "verified TLS"), "Measure", "Result");
        try (Server server = Servers.startLocally(
                ServerKind.MARIADB,
                Scratch.folder("feed"),
                "--max-allowed-packet=64M",
                "--plugin-load-add=ha_blackhole")) {
            server.execute(
                    "CREATE DATABASE d",
                    "CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY)",
                    "CREATE TABLE d.void (data LONGBLOB) ENGINE=BLACKHOLE");
            if (measures.contains(Measure.START)) {
                starts(server, report);
            }
            try (BinlogReader reader = reader(server)) {
                reader.connect().close();
                if (measures.contains(Measure.LATENCY)) {
                    latency(server, reader, report);
                }
                if (measures.contains(Measure.CLIENTS)) {
                    manyClients(server, reader, report);
                }
                if (measures.contains(Measure.MEMORY)) {
                    memory(server, reader, report);
                }
                report.add("Peak resident memory | %s MB", peakMegabytes(reader));
            }
        }
        return report;
    }

    private BinlogReader reader(Server server) {
        return noTls ? new BinlogReader(server, "--ssl-mode=DISABLED", "--ssl-ca=") : new BinlogReader(server);
    }

    private void starts(Server server, Report report) {
        Report.progress("timing starts");
        Sample seconds = new Sample(
                DoubleStream.generate(() -> secondsToStateLine(server)).limit(STARTS));
        report.add(
                "From start to the first `ST=` | median %.2f s, slowest %.2f s of %d",
                seconds.percentile(50), seconds.percentile(100), STARTS);
    }

    private double secondsToStateLine(Server server) {
        try (BinlogReader reader = reader(server)) {
            while (reader.refusesClients()) {
                if (!reader.run().process().isAlive()) {
                    throw new IllegalStateException(reader.run().stderr());
                }
                LockSupport.parkNanos(2_000_000);
            }
            return reader.age().toNanos() / 1e9;
        }
    }

    private void latency(Server server, BinlogReader reader, Report report) {
        Report.progress("measuring latency");
        int warmUp = scaled(5 * COMMITS_A_SECOND);
        int count = warmUp + scaled(15 * COMMITS_A_SECOND);
        long[] returned = new long[count];
        long[] arrived = new long[count];
        try (Crowd client = new Crowd(reader.port(), 1);
                Sql sql = server.connect()) {
            CompletableFuture<?> reading =
                    Background.run(() -> Arrays.setAll(arrived, i -> client.awaitUpdates(i + 1L)));
            ConfirmationLoad load = new ConfirmationLoad(server);
            StolenTime stolen = new StolenTime();
            long start = System.nanoTime();
            for (int i = 0; i < count; i++) {
                LockSupport.parkNanos(start + i * 1_000_000_000L / COMMITS_A_SECOND - System.nanoTime());
                sql.execute(INSERT);
                returned[i] = System.nanoTime();
            }
            reading.join();
            Sample millis =
                    new Sample(IntStream.range(warmUp, count).mapToDouble(i -> (arrived[i] - returned[i]) / 1e6));
            report.add(
                    "From a commit returning to its GTID at a client, at %d a"
                            + " second | p50 %.2f ms, p99 %.2f ms, worst %.1f ms",
                    COMMITS_A_SECOND, millis.percentile(50), millis.percentile(99), millis.percentile(100));
            report.add("Confirming them | %s", load.soFar());
            report.add("Processor time that the host withheld meanwhile | %s", stolen.soFar());
        }
    }

    private void manyClients(Server server, BinlogReader reader, Report report) {
        Report.progress("serving " + CLIENTS + " clients");
        int each = scaled(150_000);
        int count = WRITERS * each;
        try (Crowd crowd = new Crowd(reader.port(), CLIENTS)) {
            CompletableFuture<Long> served = CompletableFuture.supplyAsync(() -> crowd.awaitUpdates(count));
            ConfirmationLoad load = new ConfirmationLoad(server);
            long start = System.nanoTime();
            Stream.generate(() -> Background.run(() -> server.execute(loop(INSERT, each))))
                    .limit(WRITERS)
                    .toList()
                    .forEach(CompletableFuture::join);
            long end = System.nanoTime();
            report.add(
                    "%d clients, while %d sessions commit flat out | %,.0f commits a"
                            + " second; all clients had all %,d within %.1f ms of the last",
                    CLIENTS, WRITERS, count * 1e9 / (end - start), count, Math.max(0, served.join() - end) / 1e6);
            report.add("Confirming them | %s", load.soFar());
        }
    }

    /** The rows go nowhere, which is the quickest way to make a server log this much. */
    private void memory(Server server, BinlogReader reader, Report report) {
        int fifth = scaled(2_000_000);
        StringJoiner peaks = new StringJoiner(", ");
        try (Crowd client = new Crowd(reader.port(), 1)) {
            for (int step = 1; step <= 5; step++) {
                Report.progress("logging GTIDs, part " + step + " of 5");
                long total = (long) step * fifth;
                CompletableFuture<?> reading = Background.run(() -> client.awaitUpdates(total));
                server.execute("SET binlog_format = STATEMENT", loop("DELETE FROM d.void", fifth));
                reading.join();
                peaks.add(peakMegabytes(reader));
                server.execute("PURGE BINARY LOGS BEFORE NOW()");
            }
            report.add("Peak memory after each %,d of %,d GTIDs | %s MB", fifth, 5 * fifth, peaks);

            Report.progress("logging one large transaction");
            int half = scaled(500_000_000);
            String rows = "INSERT INTO d.void SELECT REPEAT('x', %d) FROM d.seq_1_to_%d";
            server.execute(
                    "BEGIN",
                    INSERT,
                    rows.formatted(1000, half / 1000),
                    rows.formatted(Math.min(half, 25_000_000), Math.max(1, half / 25_000_000)),
                    "COMMIT");
            client.awaitUpdates(5L * fifth + 1);
            report.add("Peak memory after a transaction of %,d MB | %s MB", half / 500_000, peakMegabytes(reader));
        }
    }

    private static String loop(String statement, int times) {
        return "BEGIN NOT ATOMIC FOR i IN 1.." + times + " DO " + statement + "; END FOR; END";
    }

    private static String peakMegabytes(BinlogReader reader) {
        return String.format(Locale.ROOT, "%.1f", Cost.peakBytes(reader.run().process()) / 1e6);
    }

    private int scaled(int full) {
        return (int) ((long) full * percent / 100);
    }
}
