package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.Start;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A start that an operator has put in place of a checkpoint. Only the server can turn it into a position, so it is
 * stored as it was given, and counts until the checkpoint has a position.
 */
public final class ChosenStart {
    private static final String KEY = "start";
    private static final String VERSION = "1";

    private ChosenStart() {}

    public static CheckpointEntry toEntry(Start start) {
        return new CheckpointEntry(KEY, (VERSION + " " + describe(start)).getBytes(UTF_8));
    }

    /** Null if no start was chosen. */
    public static @Nullable Start in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] words = new String(checkpoint.get(KEY), UTF_8).split(" ", 3);
        return switch (words[0].equals(VERSION) ? words[1] : "") {
            case "latest" -> new Start.Latest();
            case "earliest" -> new Start.Earliest();
            case "snapshot" -> new Start.Snapshot();
            case "gtid" -> new Start.AfterGtids(words[2]);
            case "position" -> new Start.AtOffset(FilePosition.parse(words[2]));
            case "time" -> new Start.AtTime(Instant.parse(words[2]));
            default -> throw Checkpoint.unknownFormat(KEY);
        };
    }

    public static String describe(Start start) {
        if (start instanceof Start.AfterGtids after) {
            return "gtid " + after.gtids();
        } else if (start instanceof Start.AtOffset at) {
            return "position " + at.position();
        } else if (start instanceof Start.AtTime at) {
            return "time " + at.time();
        } else if (start instanceof Start.Snapshot) {
            return "snapshot";
        }
        return start instanceof Start.Earliest ? "earliest" : "latest";
    }
}
