package dev.tailrace.launcher.command;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.process.Hangup;
import dev.tailrace.launcher.process.Runner;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = {"Follows a server and delivers its changes to the configured sinks.", "SIGHUP reloads the file."
        },
        footer = {
            "%nExamples:",
            "  tailrace run -c tailrace.conf",
            "  tailrace run -c tailrace.conf --until-caught-up > changes.jsonl"
        })
public final class RunCommand implements Callable<Integer> {
    @Mixin
    private ConfigurationOption configuration = new ConfigurationOption();

    @Option(
            names = "--until-caught-up",
            description = "Exit once each sink has all that was committed when it started.")
    private boolean untilCaughtUp;

    @Override
    public Integer call() {
        // A run that ends by itself keeps its configuration, and ends with its terminal.
        Hangup hangup = untilCaughtUp ? null : Hangup.catchSignal();
        Configuration loaded = configuration.load();
        // From here on, whatever reads stderr gets nothing but records.
        Thread.setDefaultUncaughtExceptionHandler(RunCommand::logFault);
        try {
            return hangup == null ? Runner.catchUp(loaded) : Runner.follow(loaded, configuration.path(), hangup);
        } catch (TailraceException e) {
            LoggerFactory.getLogger(RunCommand.class).error("event=run_failed error=\"{}\"", e.getMessage());
            return ExitStatus.of(e);
        }
    }

    private static void logFault(Thread thread, Throwable fault) {
        LoggerFactory.getLogger(RunCommand.class).error("event=thread_failed thread={}", thread.getName(), fault);
    }
}
