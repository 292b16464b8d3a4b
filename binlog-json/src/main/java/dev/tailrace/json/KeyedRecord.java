package dev.tailrace.json;

import dev.tailrace.domain.change.ChangeEvent;
import org.jspecify.annotations.Nullable;

/**
 * One message for a destination that keeps a key beside each value. The arrays never change.
 *
 * @param event what the record reports; for a change of primary key, its delete or its insert
 * @param key null where the format gives none, as for a table without a primary key
 * @param value JSON with no line end; null for a tombstone
 * @param aboutRows whether it belongs among the records of its table's rows, and not among those of statements
 */
@SuppressWarnings("ArrayRecordComponent") // Producers take arrays, and records are never compared.
public record KeyedRecord(ChangeEvent event, byte @Nullable [] key, byte @Nullable [] value, boolean aboutRows) {
    public int valueBytes() {
        return value == null ? 0 : value.length;
    }
}
