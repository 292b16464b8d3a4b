package dev.tailrace.domain.usage;

import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a group that are there for one purpose.
 *
 * @param bytes as stored, so after compression and with checksums
 */
public record Share(Purpose purpose, long events, long bytes, long rows) {
    /**
     * @param event the kind of event, as {@code SHOW BINLOG EVENTS} names it
     * @param operation null for what serves no one change, such as a GTID or a commit
     * @param admitted false if the table filter leaves it out. Its rows are then not counted.
     */
    public record Purpose(
            String event,
            @Nullable TableName table,
            @Nullable ChangeType operation,
            boolean admitted) {}
}
