package dev.tailrace.format.rows;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.row.Row;
import org.jspecify.annotations.Nullable;

/** Receives the changes of a rows event, in order. */
@FunctionalInterface
public interface RowConsumer {
    /**
     * @param before null for an insert
     * @param after null for a delete
     * @param size the bytes that the change takes in the event
     */
    void accept(ChangeType type, @Nullable Row before, @Nullable Row after, int size);
}
