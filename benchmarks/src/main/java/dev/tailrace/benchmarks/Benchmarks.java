package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.feed.FeedBenchmark;
import dev.tailrace.benchmarks.gtid.GtidBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Each benchmark is a subcommand, which prints Markdown to stdout and its progress to stderr. */
@Command(
        name = "scripts/benchmark",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        showDefaultValues = true,
        description = "Times Tailrace beside other tools. Without a command, runs catch-up.",
        subcommands = {
            CatchUpBenchmark.class,
            ReadBenchmark.class,
            SnapshotBenchmark.class,
            SchemaBenchmark.class,
            LatencyBenchmark.class,
            FeedBenchmark.class,
            TarantoolBenchmark.class,
            GtidBenchmark.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true);
        System.exit(command.execute(arguments.length == 0 ? new String[] {"catch-up"} : arguments));
    }
}
