package dev.tailrace.launcher.command;

import dev.tailrace.launcher.process.Runner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Follows a server and delivers its changes to the configured sinks.",
        footer = {"%nExample:", "  tailrace run -c tailrace.conf"})
public final class RunCommand implements Callable<Integer> {
    @Mixin
    private ConfigurationOption configuration = new ConfigurationOption();

    @Option(
            names = "--until-caught-up",
            description = "Exit once each sink has all that was committed when it started.")
    private boolean untilCaughtUp;

    @Override
    public Integer call() {
        return Runner.run(configuration.load(), untilCaughtUp);
    }
}
