package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Cost;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.tool.TailraceRun;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Server;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.server.Servers;
import dev.tailrace.it.server.Sql;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

@Command(
        name = "idle",
        description = "The processor time and memory that one source and eight take while nothing is written.")
final class IdleBenchmark implements Part {
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration COUNTED = Duration.ofSeconds(20);
    private static final int SOURCES = 8;

    private record Use(double percent, long megabytes) {}

    @Override
    public Report measure(Options options) {
        Report report = new Report("Following an idle server", "Sources", "Share of a core", "Memory");
        try (Server server = Servers.startLocally(ServerKind.MARIADB, Scratch.folder("idle"));
                Sql sql = server.connect()) {
            Shop.create(sql);
            TailraceRun run = TailraceRun.printing(server, true, Shop.EVERY_TABLE);
            Use one = use(run.follow(Scratch.folder("state")), 1);
            report.add("1 | %.2f%% over %d s | %d MB", one.percent, COUNTED.toSeconds(), one.megabytes);
            Use many = use(run.followAs(SOURCES, Scratch.folder("state")), SOURCES);
            report.add("%d | %.2f%% over %d s | %d MB", SOURCES, many.percent, COUNTED.toSeconds(), many.megabytes);
        }
        return report;
    }

    private static Use use(ProcessBuilder follow, int sources) {
        Path log = Scratch.folder("log").resolve("stderr");
        Process process = Unchecked.get(follow.redirectError(log.toFile())::start);
        try {
            Await.until(
                    () -> "Tailrace to connect:\n" + Programs.text(log),
                    () -> Programs.text(log).split("event=started", -1).length > sources);
            Duration before = usedAfter(SETTLING, process);
            double percent = 100.0 * usedAfter(COUNTED, process).minus(before).toNanos() / COUNTED.toNanos();
            return new Use(percent, Cost.peakBytes(process) / 1_000_000);
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private static Duration usedAfter(Duration pause, Process process) {
        if (Unchecked.get(() -> process.waitFor(pause.toMillis(), TimeUnit.MILLISECONDS))) {
            throw new IllegalStateException("Tailrace exited with " + process.exitValue());
        }
        return process.info().totalCpuDuration().orElseThrow();
    }
}
