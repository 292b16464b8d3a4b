package dev.tailrace.domain.sink;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Equal for a batch and its repeats, and for no two other batches, even if they hold the same. It means nothing in
 * another process. A sink may keep it for long, since it keeps no events in memory.
 */
public final class BatchId {
    private final WeakReference<Batch> batch;
    private final int hash;

    BatchId(Batch batch) {
        this.batch = new WeakReference<>(batch);
        this.hash = System.identityHashCode(batch);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Batch mine = batch.get();
        return this == other || (mine != null && other instanceof BatchId id && id.batch.refersTo(mine));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
