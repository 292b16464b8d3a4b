package dev.tailrace.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.output.StandardOutput;
import dev.tailrace.domain.sink.DestinationClosedException;
import dev.tailrace.domain.usage.UsageReader.Note;
import dev.tailrace.launcher.choice.ChoiceOptions;
import dev.tailrace.launcher.choice.ChosenUsage;
import dev.tailrace.launcher.choice.InputOptions;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.stats.HtmlReport;
import dev.tailrace.launcher.stats.JsonReport;
import dev.tailrace.launcher.stats.Statistics;
import dev.tailrace.launcher.stats.TextReport;
import dev.tailrace.launcher.terminal.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "stats",
        description = "Shows what fills the binlog: by table, by kind of event, by transaction and over time.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  tailrace stats --since 1d --html binlog.html",
            "  tailrace stats binlog.000007 binlog.000008 --json"
        })
public final class StatsCommand implements Callable<Integer> {
    private static final int MAX_TOP = 1000;

    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ChoiceOptions choice = new ChoiceOptions();

    @Option(names = "--top", paramLabel = "N", description = "How many tables and transactions to show; 10 by default.")
    private int top = 10;

    @Option(names = "--json", description = "Print every figure exactly, as JSON.")
    private boolean json;

    @Option(names = "--html", paramLabel = "PAGE", description = "Also write a page with charts to this file.")
    private @Nullable Path html;

    @Override
    public Integer call() {
        if (top < 1 || top > MAX_TOP) {
            throw new ConfigurationException("--top must be from 1 to " + MAX_TOP + ".");
        }
        HtmlReport page = html == null ? null : new HtmlReport(html);
        Statistics stats = new Statistics(top);
        ChosenUsage.Outcome outcome = new ChosenUsage(input.resolve(), choice, stats::add).read();
        stats.end(outcome.bytes(), outcome.notes());
        if (page != null) {
            page.write(stats);
        }
        print(stats);
        PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());
        stats.notes().forEach(note -> err.println("tailrace: " + Printable.of(note)));
        return outcome.notes().stream().anyMatch(Note::isFault) ? ExitStatus.FAILED : ExitStatus.OK;
    }

    private void print(Statistics stats) {
        StandardOutput out = StandardOutput.ofProcess();
        try {
            if (json) {
                JsonReport.write(stats, out);
            } else {
                out.write(TextReport.of(stats).getBytes(UTF_8));
            }
        } catch (IOException e) {
            TailraceException failure = out.explain(e);
            if (!(failure instanceof DestinationClosedException)) {
                throw failure;
            }
        }
    }
}
