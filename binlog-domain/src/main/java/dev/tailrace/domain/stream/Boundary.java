package dev.tailrace.domain.stream;

import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.position.Position;
import java.util.List;

/**
 * A position before which everything has been returned.
 *
 * @param entries what has changed in the reader's own state. They must be stored together with the position.
 * @param statements those of the transaction that ends here, whatever the filter admits
 * @param cascades what that transaction's foreign keys can have changed; nothing if it was skipped
 */
public record Boundary(
        Position position, List<CheckpointEntry> entries, List<AffectedTables> statements, CascadedTables cascades)
        implements StreamItem {
    public Boundary(Position position, List<CheckpointEntry> entries, List<AffectedTables> statements) {
        this(position, entries, statements, CascadedTables.NONE);
    }

    public Boundary(Position position) {
        this(position, List.of(), List.of());
    }
}
