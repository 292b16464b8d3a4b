package dev.tailrace.launcher;

import dev.tailrace.launcher.command.CheckCommand;
import dev.tailrace.launcher.command.CheckpointCommand;
import dev.tailrace.launcher.command.CompletionCommand;
import dev.tailrace.launcher.command.CutoverCommand;
import dev.tailrace.launcher.command.ImportCommand;
import dev.tailrace.launcher.command.InitCommand;
import dev.tailrace.launcher.command.ReadCommand;
import dev.tailrace.launcher.command.RunCommand;
import dev.tailrace.launcher.command.SinksCommand;
import dev.tailrace.launcher.command.SnapshotCommand;
import dev.tailrace.launcher.command.StatsCommand;
import dev.tailrace.launcher.command.TailCommand;
import dev.tailrace.launcher.command.UndoCommand;
import dev.tailrace.launcher.command.VerifyCommand;
import dev.tailrace.launcher.gtid.GtidCommand;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.process.Shutdown;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code tailrace} command. */
@Command(
        name = "tailrace",
        description = "Follows a MySQL or MariaDB binlog and delivers it to sinks.",
        footer = {
            "%nExamples:",
            "  tailrace init",
            "  tailrace check -c tailrace.conf",
            "  tailrace run -c tailrace.conf",
            "  tailrace tail --host db1 --user cdc",
            "  tailrace read binlog.000007",
            "  tailrace checkpoint set --help",
            "%nExit status: 0 done or stopped, 1 failed, 2 bad flags or configuration."
        },
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class)
public final class Main {
    private static final List<String> SUBCOMMANDS = List.of(
            "init",
            "run",
            "check",
            "tail",
            "read",
            "undo",
            "stats",
            "checkpoint",
            "snapshot",
            "verify",
            "cutover",
            "gtid",
            "import",
            "sinks",
            "completion");

    /** A signal is the usual end of these. It leaves the others' work undone, which their status must show. */
    private static final List<String> STOPPABLE = List.of("run", "tail", "read");

    public static void main(String[] args) {
        if (args.length > 0 && STOPPABLE.contains(args[0])) {
            Shutdown.exitAfter(() -> commandLine(args).execute(args));
        } else {
            System.exit(commandLine(args).execute(args));
        }
    }

    static CommandLine commandLine(String... args) {
        // No flag has these types, and looking for them slows each start.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        CommandLine commandLine = new CommandLine(new Main());
        // Inspecting a subcommand's annotations is slow, so only those that this run needs are added.
        boolean named = args.length > 0 && SUBCOMMANDS.contains(args[0]) && !args[0].equals("completion");
        for (String name : named ? List.of(args[0]) : SUBCOMMANDS) {
            commandLine.addSubcommand(subcommand(name));
        }
        return commandLine
                .setExpandAtFiles(false) // For gtid, @FILE is one argument and not a list of them.
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::reportUsage)
                .setExecutionExceptionHandler(Main::reportFailure);
    }

    private static Object subcommand(String name) {
        return switch (name) {
            case "init" -> new InitCommand();
            case "run" -> new RunCommand();
            case "check" -> new CheckCommand();
            case "tail" -> new TailCommand();
            case "read" -> new ReadCommand();
            case "undo" -> new UndoCommand();
            case "stats" -> new StatsCommand();
            case "checkpoint" -> new CheckpointCommand();
            case "snapshot" -> new SnapshotCommand();
            case "verify" -> new VerifyCommand();
            case "cutover" -> new CutoverCommand();
            case "gtid" -> new GtidCommand();
            case "sinks" -> new SinksCommand();
            case "import" -> new ImportCommand();
            case "completion" -> new CompletionCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int reportUsage(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println("tailrace: " + mistake.getMessage());
        command.usage(command.getErr());
        return ExitStatus.USAGE;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) {
        return ExitStatus.report(failure, command.getErr());
    }

    /** Not {@code Main} itself, whose lambdas would then be left out of the class-data archive. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"tailrace " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
