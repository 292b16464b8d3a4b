package dev.tailrace.domain.stream;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.table.TableName;
import java.util.List;

/**
 * Copies tables in steps between a log's transactions, so that each row is as it was at its place in the stream. For
 * that it must be shown every change and statement that passes. The reading thread makes every call.
 */
public interface Snapshot extends AutoCloseable {
    /** For a stream that copies nothing. */
    Snapshot NONE = new Snapshot() {};

    /** Whether a table waits to be copied, or a copy to be wound up. */
    default boolean hasWork() {
        return false;
    }

    /** Whether to take a step here. If not, the reader must go on first. */
    default boolean wantsTurn(ReadPlace place) {
        return false;
    }

    /** Waits for a moment at most, unless the server has a commit under way. Returns {@link SnapshotRows} and {@link SnapshotProgress}, if it has any yet. */
    default List<StreamItem> step(ReadPlace place) {
        return List.of();
    }

    /** Whether a copy must be completed before this transaction, which changes a table that is copied whole. */
    default boolean holdsBack(CommittedTransaction next) {
        return false;
    }

    /** As {@link #step}, towards letting the transaction pass. */
    default List<StreamItem> stepBefore(CommittedTransaction next) {
        return List.of();
    }

    /** The sink's rows of this table have gone stale. It is no error if the table is gone. */
    default void copyAgain(TableName table) {}

    /** Whether a copy of the table is under way or still to begin. */
    default boolean isDue(TableName table) {
        return false;
    }

    default void note(ChangeEvent change, int size) {}

    default void note(AffectedTables statement) {}

    default void note(CascadedTables tables) {}

    /** What has changed in its own state since the last call. It must be stored with the next position. */
    default List<CheckpointEntry> drainEntries() {
        return List.of();
    }

    @Override
    default void close() {}
}
