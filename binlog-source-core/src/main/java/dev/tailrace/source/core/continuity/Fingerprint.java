package dev.tailrace.source.core.continuity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Gtid;
import org.jspecify.annotations.Nullable;

/**
 * When an origin ran the last transaction that was read from it. Servers that are restored from a backup give the same
 * GTIDs to other transactions, but not at the same time. It names no number, so it changes only about once a second.
 *
 * @param origin any GTID of that origin
 * @param second as {@link GroupSplitter#firstChangeTime} gives it
 */
record Fingerprint(Gtid origin, long second) {
    static final String KEY = "last-transaction";
    private static final String VERSION = "1";

    static @Nullable Fingerprint in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", -1);
        if (!lines[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new Fingerprint(Gtid.parse(lines[1]), Long.parseLong(lines[2]));
    }

    CheckpointEntry toEntry() {
        return new CheckpointEntry(
                KEY,
                String.join("\n", VERSION, origin.toString(), Long.toString(second))
                        .getBytes(UTF_8));
    }
}
