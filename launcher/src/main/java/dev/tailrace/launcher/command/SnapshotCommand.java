package dev.tailrace.launcher.command;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.launcher.check.SnapshotCheckup;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "snapshot",
        description = {
            "Has a sink copy tables again: at once if Tailrace is running, or else when it next runs.",
            "It first asks the server whether they can be copied."
        },
        footer = {"%nExample:", "  tailrace snapshot -c tailrace.conf hook shop.orders 'crm.*'"})
public final class SnapshotCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ConfigurationOption file = new ConfigurationOption();

    @Parameters(index = "0", paramLabel = "SINK", description = "The sink's name in the configuration, or SINK@SOURCE.")
    private String sink = "";

    @Parameters(
            index = "1..*",
            paramLabel = "TABLES",
            description = "Patterns as in 'include'. Without any, all of the sink's tables.")
    private List<String> tables = new ArrayList<>();

    @Override
    public void run() {
        Configuration configuration = file.load();
        if (!(configuration.sink(sink) instanceof SinkConfiguration.Changes changes)) {
            throw new ConfigurationException("The sink " + sink + " gets GTIDs, not rows, so it has no snapshots.");
        }
        TablePatterns.check(tables);
        SnapshotCheckup.require(changes, TablePatterns.ofRequest(tables), configuration.stateFolder());
        StateFolder.snapshotRequests(configuration.stateFolder(), changes.name())
                .add(tables);
        requireNonNull(spec).commandLine().getOut().println("sink=" + changes.label() + " snapshot=requested");
    }
}
