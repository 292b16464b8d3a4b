package dev.tailrace.launcher.command;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.source.Start;
import dev.tailrace.engine.checkpoint.CheckpointLocation;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.checkpoint.UnfinishedTransaction;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;

/** A sink's checkpoint, wherever it is kept, as the lines that {@code tailrace checkpoint} prints. */
final class CheckpointLine {
    private CheckpointLine() {}

    static String of(Configuration configuration, SinkConfiguration sink) {
        return "sink=" + sink.label() + " " + describe(configuration, sink);
    }

    private static String describe(Configuration configuration, SinkConfiguration sink) {
        if (!(sink instanceof SinkConfiguration.Changes changes)) {
            return "checkpoint=not-kept-here";
        }
        try (ChangeSink destination = changes.sink()) {
            return CheckpointLocation.of(sink.name(), destination, configuration.stateFolder())
                    .inspect(checkpoint -> describe(checkpoint) + TableLines.of(checkpoint, changes.servers()));
        }
    }

    private static String describe(Checkpoint checkpoint) {
        Skip skip = Skip.in(checkpoint);
        return describePlace(checkpoint) + (skip == null ? "" : " skip=" + skip.id());
    }

    private static String describePlace(Checkpoint checkpoint) {
        Progress progress = Progress.in(checkpoint);
        if (progress != null) {
            return describe(progress);
        }
        Start start = ChosenStart.in(checkpoint);
        return start == null ? "checkpoint=none" : "start=\"" + start.toText() + "\"";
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
}
