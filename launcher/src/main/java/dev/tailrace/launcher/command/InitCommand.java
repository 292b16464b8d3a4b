package dev.tailrace.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.launcher.init.Dialogue;
import dev.tailrace.launcher.init.Setup;
import dev.tailrace.launcher.init.SinkKind;
import dev.tailrace.launcher.login.ConnectionOptions;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.terminal.Terminal;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = {
            "Asks for a server and a sink, and writes a configuration that passes the check.",
            "It changes nothing on the server, but prints the SQL and the settings that are missing there."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nA flag takes the place of its question. Without a terminal nothing is asked, and the passwords come from"
                    + " TAILRACE_PASSWORD and TAILRACE_SINK_PASSWORD. It does not read ~/.my.cnf, whose account is yours.",
            "%nExamples:",
            "  tailrace init",
            "  tailrace init --host db1 --sink postgres --set host=pg1 --set database=reports",
            "%nExit status: 0 written and ready; 1 not ready; 2 bad flags or a missing answer."
        })
public final class InitCommand implements Callable<Integer> {
    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The file to write; tailrace.conf by default. Passwords go in files beside it.")
    private Path file = Path.of("tailrace.conf");

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Option(names = "--sink", paramLabel = "TYPE", description = "stdout, postgres, mysql, kafka, http or proxysql.")
    private @Nullable SinkKind sink;

    @Option(
            names = "--include",
            paramLabel = "PATTERN",
            description = "Tables to deliver, such as 'shop.*'. Repeatable.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any key of the sink. Repeatable.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--force", description = "Replace the files if they exist.")
    private boolean force;

    @Override
    public Integer call() {
        // Names in a fix must be exact, whatever the locale.
        Dialogue dialogue = new Dialogue(
                Terminal.isInput() && Terminal.isOutput()
                        ? new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        : null,
                new PrintWriter(System.out, false, UTF_8),
                Terminal.showsColour() ? Ansi.ON : Ansi.OFF);
        boolean ready =
                new Setup(dialogue, file).given(connection, include, settings).run(sink, force);
        return ready ? ExitStatus.OK : ExitStatus.FAILED;
    }
}
