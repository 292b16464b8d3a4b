package dev.tailrace.source.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.source.core.server.Server;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * From where in one server's log the history has been held against that server. Table ids before then say nothing of
 * it: another server's rows were read, or some tables were filtered.
 *
 * @param scope the server and the filter
 */
record CheckedSince(String scope, FilePosition position) {
    private static final String KEY = "schema/checked";
    private static final String VERSION = "1";

    static String scopeOf(Server server, TableFilter filter) {
        CRC32 patterns = new CRC32();
        filter.wanted().forEach(tables -> patterns.update(("+" + tables.text()).getBytes(UTF_8)));
        filter.excluded().forEach(tables -> patterns.update(("-" + tables.text()).getBytes(UTF_8)));
        return server.identity() + " " + patterns.getValue();
    }

    /** An id that outlasts the reading of the catalogue belongs to the definition that was read, however old it is. */
    static CheckedSince seeded(String scope) {
        return new CheckedSince(scope, new FilePosition("", 0));
    }

    static @Nullable CheckedSince in(Checkpoint checkpoint) {
        if (!checkpoint.keys().contains(KEY)) {
            return null;
        }
        String[] lines = new String(checkpoint.get(KEY), UTF_8).split("\n", 4);
        if (!lines[0].equals(VERSION)) {
            throw Checkpoint.unknownFormat(KEY);
        }
        return new CheckedSince(lines[2], new FilePosition(lines[3], Long.parseLong(lines[1])));
    }

    CheckpointEntry toEntry() {
        return new CheckpointEntry(
                KEY,
                String.join("\n", VERSION, Long.toString(position.offset()), scope, position.file())
                        .getBytes(UTF_8));
    }
}
