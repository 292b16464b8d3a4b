package dev.tailrace.source.core.snapshot;

import dev.tailrace.domain.table.TableName;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The tables whose last copy's end may still be repeated. Their next copy waits, because a consumer would take a repeat
 * for the end of that one, and remove the rows that it has yet to reach.
 */
final class UnstoredEnds {
    private final Map<TableName, CompletableFuture<Void>> byTable = new LinkedHashMap<>();

    /** Returns what to complete once the end is stored. */
    CompletableFuture<Void> add(TableName table) {
        Iterator<CompletableFuture<Void>> oldest = byTable.values().iterator();
        while (oldest.hasNext() && oldest.next().isDone()) {
            oldest.remove();
        }
        CompletableFuture<Void> stored = new CompletableFuture<>();
        byTable.put(table, stored);
        return stored;
    }

    boolean has(TableName table) {
        CompletableFuture<Void> stored = byTable.get(table);
        return stored != null && !stored.isDone();
    }
}
