package dev.tailrace.domain.sink;

import dev.tailrace.domain.change.SnapshotMarker;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;

/**
 * A destination for changes. One thread calls {@link #check}, {@link #open}, {@link #write} for each batch, and
 * {@link #close}. After a crash, everything since the last stored checkpoint is delivered again, perhaps cut into other
 * batches.
 *
 * <p>A stop waits {@code stop-timeout} for the batches in flight. After that the thread may be interrupted, and after
 * a failure the sink may be closed while batches are still in flight.
 */
public non-sealed interface ChangeSink extends Sink {
    /**
     * Takes the next batch, in commit order. The sink may keep it. It has events, unless this is a
     * {@link CheckpointingSink}.
     *
     * <p>The stage completes, on any thread, once the batch is durable. If it fails (or this method throws) with a
     * {@link TransientException}, the engine waits, then writes the same batch and all later ones again, even those
     * whose stages have completed. Each has the {@link Batch#id} that it had. Any other failure stops the pipeline.
     *
     * <p>A stage that is not complete after {@code ack-timeout} counts as such a transient failure, so a repeat can
     * come while the first attempt is still under way.
     */
    CompletionStage<?> write(Batch batch);

    /** The tables that the sink's own settings name, if they do. They replace {@code include} and {@code exclude}. */
    default Optional<TableFilter> tables() {
        return Optional.empty();
    }

    /**
     * Tables that the sink's own settings name, and that it gets besides those of {@code include}. With neither
     * {@code include} nor {@code exclude}, it gets only these.
     */
    default Optional<TableFilter> addedTables() {
        return Optional.empty();
    }

    /** Whether the sink may pass over an update of this table. A snapshot then still gives it a row that one has overtaken. */
    default boolean ignoresUpdatesOf(TableName table) {
        return false;
    }

    /**
     * How many batches may be in flight, counted from the oldest whose stage has not completed. It is asked before
     * each, and may change.
     *
     * <p>With more than one, a later batch can be written after one has failed and before that one is repeated. Fail
     * it too, or the destination sees it early and then again. A {@link CheckpointingSink} must.
     */
    default int maxBatchesInFlight() {
        return 1;
    }

    /** What {@code max-bytes-in-flight} is unless the user sets it. A sink whose commits are slow wants more. */
    default OptionalLong preferredBytesInFlight() {
        return OptionalLong.empty();
    }

    /** Whether the sink gets a {@link SnapshotMarker} before and after each table's copy. A mirror always does. */
    default boolean takesSnapshotMarkers() {
        return false;
    }

    default Extras extras() {
        return Extras.NONE;
    }

    /** Whether rows must keep their primary key. Rules may then hash a column of it, but not drop, blank or cut one. */
    default boolean needsKeys() {
        return true;
    }

    /** Present if the sink keeps copies that must equal their tables. A copy that fails then stops it. */
    default Optional<Mirror> mirror() {
        return Optional.empty();
    }

    /** Whether {@code start} is {@code snapshot}, rather than {@code latest}, unless the user sets it. */
    default boolean startsWithSnapshot() {
        return false;
    }
}
