package dev.tailrace.connect.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.filter.TablePatterns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The requests to copy tables that were in the store when the task started. Each is a format, then its patterns. */
final class StoredRequests implements SnapshotRequests {
    private static final String FORMAT = "1";

    /** No table's name can hold it. */
    private static final String SEPARATOR = "\0";

    private final Map<String, TableFilter> waiting = new HashMap<>();
    private final Consumer<String> removal;

    StoredRequests(Map<String, byte[]> stored, Consumer<String> removal) {
        this.removal = removal;
        StoreKeys.under(StoreKeys.SNAPSHOT_REQUEST, stored).forEach((id, value) -> {
            List<String> fields = List.of(new String(value, UTF_8).split(SEPARATOR));
            if (!fields.get(0).equals(FORMAT)) {
                throw Checkpoint.unknownFormat(StoreKeys.SNAPSHOT_REQUEST + id);
            }
            waiting.put(id, TablePatterns.ofRequest(fields.subList(1, fields.size())));
        });
    }

    static byte[] encode(List<String> patterns) {
        return (FORMAT + SEPARATOR + String.join(SEPARATOR, patterns)).getBytes(UTF_8);
    }

    @Override
    public Map<String, TableFilter> waiting() {
        return Map.copyOf(waiting);
    }

    @Override
    public void forget(String id) {
        waiting.remove(id);
        removal.accept(StoreKeys.SNAPSHOT_REQUEST + id);
    }
}
