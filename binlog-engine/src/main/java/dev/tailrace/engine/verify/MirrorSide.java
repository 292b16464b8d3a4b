package dev.tailrace.engine.verify;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Reads one attempt's tables from the mirror, one after another, on a thread of its own. */
final class MirrorSide implements SourceSide.Copies, AutoCloseable {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final MirroredSource mirrored;
    private final SightingSpool spool;
    private final VerifyProgress progress;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("tailrace-verify-mirror"));
    private final Set<TableComparison> begun = new HashSet<>();
    private CompletableFuture<Void> work = CompletableFuture.completedFuture(null);
    private volatile boolean closed;

    MirrorSide(MirroredSource mirrored, SightingSpool spool, VerifyProgress progress) {
        this.mirrored = mirrored;
        this.spool = spool;
        this.progress = progress;
    }

    @Override
    public void started(TableComparison table) {
        if (!table.isReadAfterCopy()) {
            read(table, () -> true);
        }
    }

    @Override
    public void ended(TableComparison table, Position at) {
        read(table, () -> new MirrorWatch(mirrored).await(at, table.table().name()::equals));
    }

    private void read(TableComparison table, BooleanSupplier ready) {
        if (work.isCompletedExceptionally()) {
            Failures.await(work);
        }
        if (begun.add(table)) {
            work = work.thenRunAsync(
                    () -> {
                        if (ready.getAsBoolean()) {
                            table.readMirror(mirrored.reader(), spool, this::count);
                        } else {
                            table.makeVoid(Doubt.MIRROR_BEHIND);
                        }
                    },
                    thread);
        }
    }

    private void count() {
        if (closed) {
            throw new CancellationException();
        }
        progress.countMirrorRow();
    }

    /** @param meanwhile does a little other work, and tells whether there was any */
    void await(BooleanSupplier meanwhile) {
        while (!work.isDone()) {
            if (!meanwhile.getAsBoolean()) {
                LockSupport.parkNanos(LOOK_NANOS);
            }
        }
        Failures.await(work);
    }

    /** Ends a read that is under way, after which the mirror's reader is of no more use. */
    @Override
    public void close() {
        closed = true;
        thread.shutdownNow();
    }
}
