package dev.tailrace.launcher.command;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.checkpoint.CheckpointLocation;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "checkpoint",
        description = "Shows or changes where a sink resumes.",
        footer = {
            "%nExamples:",
            "  tailrace checkpoint show -c tailrace.conf",
            "  tailrace checkpoint set -c tailrace.conf hook --position binlog.000007:4",
            "  tailrace checkpoint skip -c tailrace.conf hook 0-1-42"
        })
public final class CheckpointCommand {
    private static final String SINK = "The sink's name in the configuration, or SINK@SOURCE.";

    @Spec
    private @Nullable CommandSpec spec;

    @Command(
            description = "Prints a line for each sink and each table of its snapshots, also while Tailrace runs.",
            footer = {"%nExample:", "  tailrace checkpoint show -c tailrace.conf"})
    void show(
            @Mixin ConfigurationOption file,
            @Parameters(paramLabel = "SINK", arity = "0..1", description = SINK) @Nullable String sink) {
        Configuration configuration = file.load();
        for (SinkConfiguration each : sink == null ? configuration.sinks() : configuration.sinks(sink)) {
            requireNonNull(spec).commandLine().getOut().println(CheckpointLine.of(configuration, each));
        }
    }

    @Command(
            description = "Replaces a sink's checkpoint, even a damaged one. Stop Tailrace first.",
            footer = {
                "%nExamples:",
                "  tailrace checkpoint set -c tailrace.conf hook --position binlog.000007:4",
                "  tailrace checkpoint set -c tailrace.conf hook --snapshot"
            })
    void set(
            @Mixin ConfigurationOption file,
            @Parameters(paramLabel = "SINK", description = SINK) String sink,
            @ArgGroup(multiplicity = "1") StartOptions options) {
        CheckpointEntry start = ChosenStart.toEntry(options.toStart());
        edit(file, sink, (location, state) -> location.replace(state, start));
    }

    @Command(
            description = "Leaves out one transaction, and keeps the rest of the checkpoint. Stop Tailrace first.",
            footer = {"%nExample:", "  tailrace checkpoint skip -c tailrace.conf hook 0-1-42"})
    void skip(
            @Mixin ConfigurationOption file,
            @Parameters(paramLabel = "SINK", description = SINK) String sink,
            @Parameters(paramLabel = "TRANSACTION", description = "Its GTID, or FILE:OFFSET if it has none.")
                    String id) {
        CheckpointEntry skip = Skip.parse(id).toEntry();
        edit(file, sink, (location, state) -> location.put(state, skip));
    }

    /** Changes the checkpoint wherever it is kept, and prints the result. */
    private void edit(ConfigurationOption file, String sink, BiConsumer<CheckpointLocation, StateFolder> change) {
        Configuration configuration = file.load();
        if (!(configuration.sink(sink) instanceof SinkConfiguration.Changes changes)) {
            throw new ConfigurationException("The sink " + sink + " gets only GTIDs, and has no checkpoint.");
        }
        try (StateFolder state = StateFolder.lock(configuration.stateFolder());
                ChangeSink destination = changes.sink()) {
            change.accept(CheckpointLocation.of(changes.name(), destination, configuration.stateFolder()), state);
        }
        // This builds the sink anew, because one can be opened only once.
        show(file, sink);
    }

    static final class StartOptions {
        @Option(names = "--gtid", paramLabel = "GTIDS", description = "After these GTIDs.")
        private @Nullable String gtids;

        @Option(
                names = "--position",
                paramLabel = "FILE:OFFSET",
                description = "With the transaction that starts here.")
        private @Nullable String position;

        @Option(names = "--time", paramLabel = "TIME", description = "From this commit time: 2027-01-01T00:00:00Z.")
        private @Nullable String time;

        @Option(names = "--earliest", description = "With the oldest transaction that the server has.")
        private boolean earliest;

        @Option(names = "--latest", description = "With what commits after the next run starts.")
        @SuppressWarnings("UnusedVariable") // It is what is left when no other option is given.
        private boolean latest;

        @Option(names = "--snapshot", description = "As --latest, with a snapshot of every table.")
        private boolean snapshot;

        Start toStart() {
            if (gtids != null && gtids.isBlank()) {
                throw new ConfigurationException("--gtid is empty. To read all that the server has, use --earliest.");
            }
            try {
                if (gtids != null) {
                    return Start.of("gtid", gtids);
                } else if (position != null) {
                    return Start.of("position", position);
                } else if (time != null) {
                    return Start.of("time", time);
                } else if (snapshot) {
                    return new Start.Snapshot();
                }
                return earliest ? new Start.Earliest() : new Start.Latest();
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(requireNonNull(e.getMessage()), e);
            }
        }
    }
}
