package dev.tailrace.source.core.continuity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import org.jspecify.annotations.Nullable;

/**
 * A replica began to filter the sink's tables while it was followed. The position may be past changes that it left out,
 * which no server would send again, so the stop is stored and outlasts both a restart and the filter.
 */
public record FilterStop(String address, String filters) {
    private static final String KEY = "filter-stop";
    private static final String VERSION = "1";

    public static @Nullable FilterStop in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", 3);
        if (!lines[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new FilterStop(lines[1], lines[2]);
    }

    public CheckpointEntry toEntry() {
        return new CheckpointEntry(
                KEY, String.join("\n", VERSION, address, filters).getBytes(UTF_8));
    }

    public static CheckpointEntry removal() {
        return CheckpointEntry.removal(KEY);
    }

    public void requireAccepted(Position position, Consent consent) {
        if (!consent.covers(position.file().toString())) {
            throw failureAt(position);
        }
    }

    public TailraceException failureAt(Position position) {
        return new TailraceException("The replica at " + address + " began to leave out some of the sink's tables ("
                        + filters + ") while it was followed, so changes may have been missed. Remove the filter. "
                        + Consent.ways(position.file().toString()))
                .summarised("A replica began to filter the sink's tables.");
    }
}
