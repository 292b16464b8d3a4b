package dev.tailrace.launcher.check;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.engine.checkpoint.CheckpointLocation;
import dev.tailrace.engine.checkpoint.ChosenStart;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.launcher.config.Binding;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;

/**
 * Keeps a move from {@code source} to {@code sources} from losing a position. Only the operator knows which named source
 * is the former single one, so a sink that would begin afresh beside such a position stops and asks.
 */
public final class UnclaimedPosition {
    private UnclaimedPosition() {}

    /** @param own the checkpoint from which the sink is about to go on */
    public static void refuse(SinkConfiguration sink, Checkpoint own, Path stateFolder) {
        Binding twin = sink.binding().unclaimedTwin().orElse(null);
        if (twin == null || hasPlace(own)) {
            return;
        }
        String afresh = " choose where it starts with 'tailrace checkpoint set -c FILE " + sink.label() + "'.";
        try {
            if (!hasPlace(twin.build(), stateFolder)) {
                return;
            }
        } catch (TransientException e) {
            throw e;
        } catch (TailraceException e) {
            throw new TailraceException(
                    "Cannot tell whether the sink has a position as " + twin.storedName() + ". " + e.getMessage()
                            + " If it has none," + afresh,
                    e);
        }
        throw new ConfigurationException(explain(sink.binding()) + afresh);
    }

    private static String explain(Binding binding) {
        String source = binding.source().orElseThrow();
        if (binding.storedName().equals(binding.sink())) {
            return "The sink " + binding.label() + " has a position of its own, which was-source would set aside."
                    + " Remove that from sources." + source + ", or";
        }
        String found = "The sink " + binding.sink() + " has a position from the single source";
        return binding.wasSource()
                ? found + ", which does not hold for targets that are named with {source}. Keep its old targets with"
                        + " sources = [" + source + "], and give the other sources another sink. Or, to fill the new"
                        + " targets, add --snapshot as you"
                : found + ". If " + source + " is that server, add 'was-source = true' to sources." + source
                        + ". If another is, add it there. If none is,";
    }

    private static boolean hasPlace(SinkConfiguration sink, Path stateFolder) {
        try (Sink built = sink.sink()) {
            return built instanceof ChangeSink changes
                    && CheckpointLocation.of(sink.name(), changes, stateFolder).inspect(UnclaimedPosition::hasPlace);
        }
    }

    private static boolean hasPlace(Checkpoint checkpoint) {
        return Progress.in(checkpoint) != null || ChosenStart.in(checkpoint) != null;
    }
}
