package dev.tailrace.domain.sink;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.table.TableFilter;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;

/**
 * A destination for changes. One thread calls it. After a crash, everything since the last stored checkpoint is
 * delivered again.
 */
public non-sealed interface ChangeSink extends Sink {
    /**
     * Takes the next batch, in commit order. The sink may keep it.
     *
     * <p>The stage completes, on any thread, once the batch is durable. If it fails (or this method throws) with a
     * {@link TransientException}, the engine waits, then writes the same batch and all later ones again. Any other
     * failure stops the pipeline.
     */
    CompletionStage<?> write(Batch batch);

    /** The tables that the sink's own settings name, if they do. They replace {@code include} and {@code exclude}. */
    default Optional<TableFilter> tables() {
        return Optional.empty();
    }

    /** How many batches may await their acknowledgement at once. It is asked before each, and may change. */
    default int maxBatchesInFlight() {
        return 1;
    }

    /** What {@code max-bytes-in-flight} is unless the user sets it. A sink whose commits are slow wants more. */
    default OptionalLong preferredBytesInFlight() {
        return OptionalLong.empty();
    }
}
