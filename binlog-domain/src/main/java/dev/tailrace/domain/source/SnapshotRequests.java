package dev.tailrace.domain.source;

import dev.tailrace.domain.table.TableFilter;
import java.util.Map;

/** An operator's requests to copy tables again. The reading thread asks for them about once a second. */
public interface SnapshotRequests {
    SnapshotRequests NONE = new SnapshotRequests() {
        @Override
        public Map<String, TableFilter> waiting() {
            return Map.of();
        }

        @Override
        public void forget(String id) {}
    };

    /** The tables of each request, by an id that is never used again. */
    Map<String, TableFilter> waiting();

    /** A stored checkpoint has taken the request over. */
    void forget(String id);
}
