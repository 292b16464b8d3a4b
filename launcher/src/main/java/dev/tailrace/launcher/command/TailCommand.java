package dev.tailrace.launcher.command;

import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.launcher.choice.ChoiceOptions;
import dev.tailrace.launcher.choice.ChosenChanges;
import dev.tailrace.launcher.choice.Input;
import dev.tailrace.launcher.login.ServerOptions;
import dev.tailrace.launcher.print.FormatOptions;
import dev.tailrace.launcher.terminal.Terminal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tail",
        description =
                "Prints a server's changes: for people on a terminal, and as JSON into a pipe. It keeps no state.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nThe password comes from TAILRACE_PASSWORD, ~/.my.cnf or a prompt.",
            "%nExamples:",
            "  tailrace tail --host db1 --user cdc --include 'shop.*'",
            "  tailrace tail --since 2h --include shop.orders --where 'id = 42'"
        })
public final class TailCommand implements Callable<Integer> {
    @Mixin
    private ServerOptions server = new ServerOptions();

    @Mixin
    private ChoiceOptions choice = new ChoiceOptions();

    @Option(
            names = "--until-caught-up",
            description = "End at the end of the binlog. With no other start, begin at its oldest file.")
    private boolean untilCaughtUp;

    @Option(
            names = "--schema",
            paramLabel = "DUMP.sql",
            description = "Tables whose columns cannot be proved otherwise.")
    private @Nullable Path schema;

    @Option(
            names = "--no-original-sql",
            negatable = true,
            description = "The statement and connection id of each change, where they were logged. On by default.")
    private boolean originalSql = true;

    @Mixin
    private FormatOptions format = new FormatOptions();

    @Override
    public Integer call() {
        ChangeSink stdout = format.sink(Terminal.isOutput() && !format.hasJsonOptions() ? "text" : "tailrace");
        return new ChosenChanges(Input.of(server, schema), choice)
                .withOriginalSql(originalSql)
                .following(!untilCaughtUp)
                .deliverTo(stdout);
    }
}
