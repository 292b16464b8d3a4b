package dev.tailrace.launcher.command;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.launcher.choice.ChoiceOptions;
import dev.tailrace.launcher.choice.ChosenChanges;
import dev.tailrace.launcher.choice.InputOptions;
import dev.tailrace.launcher.print.FormatOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "read",
        description = "Prints the changes in binlog or relay log files.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  tailrace read binlog.000007 binlog.000008.gz --schema schema.sql",
            "  tailrace read binlog.000007 --host db1 --user cdc --format text",
            "  tailrace read --follow --include 'shop.*' /var/lib/mysql/binlog.000009"
        })
public final class ReadCommand implements Callable<Integer> {
    @Mixin
    private InputOptions input = new InputOptions();

    @Mixin
    private ChoiceOptions choice = new ChoiceOptions();

    @Option(
            names = {"-f", "--follow"},
            description = "Wait for more at the end, and go on to the files that the server begins.")
    private boolean follow;

    @Option(names = "--original-sql", description = "Add the statement behind each row change, where it was logged.")
    private boolean originalSql;

    @Mixin
    private FormatOptions format = new FormatOptions();

    @Override
    public Integer call() {
        if (!input.hasFiles()) {
            throw new ConfigurationException(
                    "Name a binlog FILE, or - for standard input. To read from a server, use 'tailrace tail'.");
        }
        ChangeSink stdout = format.sink("tailrace");
        return new ChosenChanges(input.resolve(), choice)
                .withOriginalSql(originalSql)
                .following(follow)
                .deliverTo(stdout);
    }
}
