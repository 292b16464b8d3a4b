package dev.tailrace.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tailrace.benchmarks.feed.FeedBenchmark;
import dev.tailrace.benchmarks.gtid.GtidBenchmark;
import dev.tailrace.benchmarks.measure.Options;
import dev.tailrace.benchmarks.measure.Part;
import dev.tailrace.benchmarks.measure.Report;
import dev.tailrace.benchmarks.measure.StolenTime;
import dev.tailrace.benchmarks.throughput.Comparison;
import dev.tailrace.benchmarks.throughput.Growth;
import dev.tailrace.benchmarks.tool.VerifyBenchmark;
import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** Each {@link Part} is a subcommand, which prints Markdown to stdout and its progress to stderr. */
@Command(
        name = "scripts/benchmark",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        showDefaultValues = true,
        description = "Times Tailrace beside other tools.",
        subcommands = {
            Comparison.CatchUp.class,
            Comparison.Read.class,
            Comparison.Questions.class,
            Comparison.Interfaces.class,
            Comparison.Kafka.class,
            Comparison.Snapshot.class,
            Comparison.Sql.class,
            Comparison.SqlCopy.class,
            Comparison.Mirror.class,
            VerifyBenchmark.class,
            Growth.class,
            LatencyBenchmark.class,
            SnapshotLatencyBenchmark.class,
            SqlLatencyBenchmark.class,
            IdleBenchmark.class,
            SchemaBenchmark.class,
            FeedBenchmark.class,
            GtidBenchmark.class
        })
public final class Benchmarks {
    @Mixin
    private Options options = new Options();

    private final Map<String, Part> parts = new LinkedHashMap<>();

    private Benchmarks() {}

    public static void main(String[] arguments) {
        Benchmarks benchmarks = new Benchmarks();
        CommandLine command = new CommandLine(benchmarks).setCaseInsensitiveEnumValuesAllowed(true);
        command.getSubcommands().forEach((name, subcommand) -> {
            if (subcommand.getCommand() instanceof Part part) {
                benchmarks.parts.put(name, part);
            }
        });
        System.exit(command.setExecutionStrategy(benchmarks::execute).execute(arguments));
    }

    private int execute(ParseResult parsed) {
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        String name = parsed.hasSubcommand() ? parsed.subcommand().commandSpec().name() : "";
        return parts.containsKey(name) ? all(List.of(name)) : new CommandLine.RunLast().execute(parsed);
    }

    /** A part that fails does not keep the rest from running. */
    @Command(name = "all", description = "Runs every part, and writes results.md.")
    int all(
            @Option(names = "--parts", split = ",", paramLabel = "COMMAND", description = "Only these.") @Nullable
                    List<String> chosen) {
        List<String> names = chosen == null ? List.copyOf(parts.keySet()) : chosen;
        if (!parts.keySet().containsAll(names)) {
            Report.progress("--parts takes any of " + parts.keySet());
            return CommandLine.ExitCode.USAGE;
        }
        int status = CommandLine.ExitCode.OK;
        for (String name : names) {
            try {
                run(name, requireNonNull(parts.get(name)));
            } catch (IllegalStateException | IllegalArgumentException e) {
                Report.progress(name + " failed: " + e.getMessage());
                status = CommandLine.ExitCode.SOFTWARE;
            }
        }
        writeSummary();
        return status;
    }

    private void run(String name, Part part) {
        if (!options.prepareOnly()) {
            Unchecked.run(() -> Files.deleteIfExists(table(name)));
            StolenTime stolen = new StolenTime();
            String report = part.measure(options) + "\nWhile this part last ran, the host withheld " + stolen.soFar()
                    + " of the processor time.\n";
            System.out.println(report);
            write(table(name), report + "\n");
        } else if (part instanceof Comparison || part instanceof Growth) {
            part.measure(options);
        }
    }

    private void writeSummary() {
        String machine = Machine.describe() + "\n";
        String tables = parts.keySet().stream()
                .map(this::table)
                .filter(Files::exists)
                .map(Programs::text)
                .collect(Collectors.joining());
        write(options.results().resolve("results.md"), tables + machine);
        System.out.print(machine);
        Report.progress("results.md is in " + options.results());
    }

    private Path table(String part) {
        return options.results().resolve(part + ".md");
    }

    private static void write(Path file, String text) {
        Unchecked.run(() -> Files.writeString(file, text));
    }
}
