package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.RowOrder;
import dev.tailrace.domain.change.TransactionMarker;
import dev.tailrace.domain.stream.ChangeConsumer;
import dev.tailrace.domain.table.TableName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Numbers each transaction's rows, and puts markers around them. It comes before repeats are dropped, and a source always
 * starts a transaction from its beginning, so the numbers need no place in the checkpoint.
 */
final class TransactionEnclosure implements ChangeConsumer {
    private static final int MARKER_SIZE = 128;

    private final ChangeConsumer next;
    private Map<TableName, Long> counts = new LinkedHashMap<>();
    private long total;

    TransactionEnclosure(ChangeConsumer next) {
        this.next = next;
    }

    @Override
    public void accept(ChangeEvent change, int size) {
        next.accept(change instanceof RowChange row && !row.type().isOfSnapshot() ? numbered(row) : change, size);
        if (change.last() && total > 0) {
            next.accept(
                    new TransactionMarker(ChangeType.END, change.transaction(), Collections.unmodifiableMap(counts)),
                    MARKER_SIZE);
            counts = new LinkedHashMap<>();
            total = 0;
        }
    }

    private RowChange numbered(RowChange row) {
        if (total == 0) {
            next.accept(new TransactionMarker(ChangeType.BEGIN, row.transaction(), Map.of()), MARKER_SIZE);
        }
        long places = row.changesKey() ? 2 : 1;
        long inTable = counts.merge(row.definition().name(), places, Long::sum);
        total += places;
        return row.withOrder(new RowOrder(total - places + 1, inTable - places + 1));
    }
}
