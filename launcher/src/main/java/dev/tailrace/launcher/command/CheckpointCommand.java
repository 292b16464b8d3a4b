package dev.tailrace.launcher.command;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.checkpoint.UnfinishedTransaction;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.config.Times;
import java.util.List;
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
        description = "Shows or sets where a sink resumes.",
        footer = {
            "%nExamples:",
            "  tailrace checkpoint show -c tailrace.conf",
            "  tailrace checkpoint set -c tailrace.conf hook --position binlog.000007:4"
        })
public final class CheckpointCommand {
    @Spec
    private @Nullable CommandSpec spec;

    @Command(description = "Prints a line for each sink, also while Tailrace runs.")
    void show(@Mixin ConfigurationOption file, @Parameters(paramLabel = "SINK", arity = "0..1") @Nullable String sink) {
        Configuration configuration = file.load();
        for (SinkConfiguration each : sink == null ? configuration.sinks() : List.of(configuration.sink(sink))) {
            print(each.name(), hasFile(each) ? describe(configuration, each.name()) : "checkpoint=not-kept-here");
        }
    }

    @Command(description = "Replaces a sink's checkpoint, even a damaged one. Stop Tailrace first.")
    void set(
            @Mixin ConfigurationOption file,
            @Parameters(paramLabel = "SINK") String sink,
            @ArgGroup(multiplicity = "1") StartOptions options) {
        Configuration configuration = file.load();
        if (!hasFile(configuration.sink(sink))) {
            throw new ConfigurationException("The sink " + sink + " has no checkpoint in the state folder.");
        }
        Start start = options.toStart();
        try (StateFolder state = StateFolder.lock(configuration.stateFolder())) {
            state.replaceCheckpoint(sink, List.of(ChosenStart.toEntry(start)));
        }
        print(sink, describe(configuration, sink));
    }

    private static boolean hasFile(SinkConfiguration sink) {
        return sink instanceof SinkConfiguration.Changes changes && !(changes.sink() instanceof CheckpointingSink);
    }

    private static String describe(Configuration configuration, String sink) {
        try (CheckpointStore checkpoint = StateFolder.inspect(configuration.stateFolder(), sink)) {
            Progress progress = Progress.in(checkpoint);
            if (progress != null) {
                return describe(progress);
            }
            Start start = ChosenStart.in(checkpoint);
            return start == null ? "checkpoint=none" : "start=\"" + ChosenStart.describe(start) + "\"";
        }
    }

    private static String describe(Progress progress) {
        Position position = progress.position();
        StringBuilder line = new StringBuilder("position=" + position.file());
        if (position.gtids() != null) {
            line.append(" gtid=").append(position.gtids());
        }
        line.append(" server=\"").append(position.server()).append('"');
        for (UnfinishedTransaction transaction : progress.unfinished()) {
            line.append(" unfinished=").append(transaction.gtid() == null ? transaction.start() : transaction.gtid());
        }
        return line.toString();
    }

    private void print(String sink, String description) {
        requireNonNull(spec).commandLine().getOut().println("sink=" + sink + " " + description);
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
        private boolean latest;

        Start toStart() {
            try {
                if (gtids != null && !gtids.isBlank()) {
                    return new Start.AfterGtids(GtidPosition.parse(gtids).toString());
                } else if (position != null) {
                    return new Start.AtOffset(FilePosition.parse(position));
                } else if (time != null) {
                    return new Start.AtTime(Times.parse(time));
                } else if (earliest || latest) {
                    return earliest ? new Start.Earliest() : new Start.Latest();
                }
                throw new ConfigurationException("--gtid is empty. To read all that the server has, use --earliest.");
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(requireNonNull(e.getMessage()), e);
            }
        }
    }
}
