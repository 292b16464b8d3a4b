package dev.tailrace.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.source.Start;
import java.util.Set;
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
        return new CheckpointEntry(KEY, (VERSION + " " + start.toText()).getBytes(UTF_8));
    }

    /** A checkpoint that holds nothing else. */
    public static Checkpoint alone(Start start) {
        return new Checkpoint() {
            @Override
            public Set<String> keys() {
                return Set.of(KEY);
            }

            @Override
            public byte[] get(String key) {
                return requireNonNull(toEntry(start).value());
            }
        };
    }

    /** Null if no start was chosen. */
    public static @Nullable Start in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] words = new String(checkpoint.get(KEY), UTF_8).split(" ", 3);
        if (words.length < 2 || !words[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        try {
            return Start.of(words[1], words.length == 2 ? null : words[2]);
        } catch (IllegalArgumentException e) {
            throw Checkpoint.unknownFormat(KEY);
        }
    }
}
