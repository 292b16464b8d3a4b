package dev.tailrace.engine;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.engine.pipeline.Handoff;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The sink behind a {@link ChangeFollower}. It acknowledges a batch when the caller comes back for more. */
final class FollowerSink implements ChangeSink {
    private final Handoff<Batch> handoff = new Handoff<>();
    private final boolean takesMarkers;
    private volatile @Nullable RuntimeException failure;

    /** The caller's alone. */
    private Iterator<ChangeEvent> taken = Collections.emptyIterator();

    FollowerSink(boolean takesMarkers) {
        this.takesMarkers = takesMarkers;
    }

    @Override
    public boolean needsKeys() {
        return false;
    }

    @Override
    public boolean takesSnapshotMarkers() {
        return takesMarkers;
    }

    @Override
    public CompletionStage<?> write(Batch batch) {
        return handoff.offer(batch);
    }

    @Nullable
    ChangeEvent poll(long nanos) throws InterruptedException {
        if (!taken.hasNext()) {
            handoff.acknowledge();
            Batch next = handoff.poll(nanos);
            taken = next == null ? Collections.emptyIterator() : next.events().iterator();
        }
        if (handoff.isClosed()) {
            throwIfFailed();
            return null;
        }
        return taken.hasNext() ? taken.next() : null;
    }

    /** Only the first call counts, and returns true. */
    synchronized boolean end(@Nullable RuntimeException cause) {
        if (handoff.isClosed()) {
            return false;
        }
        failure = cause;
        handoff.close();
        return true;
    }

    boolean hasEnded() {
        return handoff.isClosed() && failure == null;
    }

    void throwIfFailed() {
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }
}
