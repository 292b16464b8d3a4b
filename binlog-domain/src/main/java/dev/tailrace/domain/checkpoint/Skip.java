package dev.tailrace.domain.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.change.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that an operator has chosen to leave out, until the stream has passed it.
 *
 * @param id as {@link Transaction#id} spells it
 */
public record Skip(String id) {
    private static final String KEY = "skip";
    private static final String VERSION = "1 ";

    /** Null if there is none. */
    public static @Nullable Skip in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String text = new String(checkpoint.get(KEY), UTF_8);
        if (!text.startsWith(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new Skip(text.substring(VERSION.length()));
    }

    public CheckpointEntry toEntry() {
        return new CheckpointEntry(KEY, (VERSION + id).getBytes(UTF_8));
    }

    public CheckpointEntry toRemoval() {
        return CheckpointEntry.removal(KEY);
    }
}
