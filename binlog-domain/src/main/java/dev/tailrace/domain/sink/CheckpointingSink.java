package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A sink that stores {@link Batch#checkpoint} in the same commit as the batch's events, and so gets each change
 * exactly once. The engine keeps no checkpoint of its own for it, and sends batches without events to move the
 * position.
 *
 * <p>The first batch of a sink that has no position yet holds the starting position. It is written alone, and its
 * acknowledgement is what makes the start durable. {@code tailrace checkpoint set} and {@code skip} write their edits
 * the same way: {@link #takeOver}, then one batch without events.
 *
 * <p>A batch that failed is written again with the same {@link Batch#id}. If its commit may have succeeded, the sink
 * must recognise it. A batch that outlasts {@code ack-timeout} is never written again, and stops the pipeline.
 */
public interface CheckpointingSink extends ChangeSink {
    /**
     * All entries stored so far, with no keys at the first start. Called after {@link #open}. {@code tailrace
     * checkpoint show} calls it beside a running process, so neither method may disturb another instance of the sink.
     */
    Checkpoint storedCheckpoint();

    /**
     * Stops any other instance from writing, if the sink can, and only then reads the checkpoint. Called after
     * {@link #open} and before any write, and again after a pause if it throws a {@link TransientException}. Another
     * thread reads the result, for as long as batches are written.
     */
    default Checkpoint takeOver() {
        return storedCheckpoint();
    }

    /** Connects a reader, if this is a mirror that can be read back. The sink itself need not be open. */
    default Optional<MirrorReader> openReader() {
        return Optional.empty();
    }

    /**
     * Whether the sink commits only at a batch that {@linkplain Batch#endsBetweenTransactions ends between transactions}.
     * Its acknowledgement of any other says only that it needs the batch no longer.
     *
     * <p>No batch is then ever repeated. After a {@link TransientException} the engine drops all that is in flight, calls
     * {@link #takeOver} again, and reads on from the checkpoint that it returns. A transaction that begins with a
     * statement or a marker shares its batch with no other.
     */
    default boolean commitsWholeTransactions() {
        return false;
    }

    /** Whether a transaction that begins with this change shares its batch with no other. The reading thread asks. */
    default boolean takesAlone(ChangeEvent first) {
        return commitsWholeTransactions() && !(first instanceof RowChange);
    }

    /** While the source has a backlog, a batch ends with the transaction that brings it to rows of this many tables. */
    default int maxTablesPerBatch() {
        return Integer.MAX_VALUE;
    }

    /**
     * For {@code tailrace check}: what would keep a mirror from holding its tables. It changes nothing.
     *
     * @param tables asks the source for them, as the sink sees them
     * @param copied whether one that is new to the sink begins with a copy
     */
    default List<Finding> checkTables(Supplier<List<Table>> tables, Predicate<TableName> copied) {
        return List.of();
    }
}
