package dev.tailrace.source.core.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import org.jspecify.annotations.Nullable;

/**
 * When a server began the log file that we last read. A reset server uses its file names and GTIDs again, so this is
 * what tells its new log from the old.
 *
 * @param created in seconds since 1970
 */
record FileCreation(String server, String file, long created) {
    private static final String KEY = "log-file";
    private static final String VERSION = "1";

    static @Nullable FileCreation in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", 4);
        if (!lines[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new FileCreation(lines[2], lines[3], Long.parseLong(lines[1]));
    }

    CheckpointEntry toEntry() {
        return new CheckpointEntry(
                KEY,
                String.join("\n", VERSION, Long.toString(created), server, file).getBytes(UTF_8));
    }
}
