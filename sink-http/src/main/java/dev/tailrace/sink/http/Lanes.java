package dev.tailrace.sink.http;

import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.thread.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Sends a batch over one or more {@link Lane}s, a round at a time. With several, a round has only rows or none, so
 * DDL and markers overtake nothing and nothing overtakes them. For one thread at a time, which works the first lane itself.
 */
final class Lanes {
    private final List<Lane> lanes;
    private final BodyLimits limits;
    private final Executor others;
    private final @Nullable KeyGroups groups;

    // Of the current attempt.
    private volatile boolean failed;
    private volatile boolean progressed;

    Lanes(List<Lane> lanes, BodyLimits limits, Executor others) {
        this.lanes = lanes;
        this.limits = limits;
        this.others = others;
        this.groups = lanes.size() == 1 ? null : new KeyGroups();
    }

    /** After a failure, call it with the same batch: it goes on with the very bodies that were left. */
    void send(PendingBatch batch) {
        failed = false;
        progressed = false;
        try {
            drainAll();
            while (!batch.isFinished()) {
                load(batch.nextRound(groups != null), batch.encoder());
                drainAll();
            }
        } catch (TransientException e) {
            throw progressed ? e.afterProgress() : e;
        }
    }

    /** Between batches: sends again the bodies whose answers a late surplus has made ambiguous. */
    void resendAmbiguous() {
        failed = false;
        lanes.forEach(Lane::requeueIfAmbiguous);
        drainAll();
    }

    /** Any thread may ask. */
    boolean areRepeating() {
        return lanes.stream().anyMatch(Lane::isRepeating);
    }

    void close() {
        lanes.forEach(Lane::close);
    }

    /** A failure that stops the sink, or else the one that asks for the longer pause. */
    static RuntimeException graver(@Nullable RuntimeException one, RuntimeException other) {
        if (one instanceof TransientException first) {
            return other instanceof TransientException second
                            && second.leastDelay().compareTo(first.leastDelay()) <= 0
                    ? first
                    : other;
        }
        return one == null ? other : one;
    }

    private void load(List<Entry> round, Encoder encoder) {
        List<List<Entry>> hands =
                groups != null && !round.isEmpty() && round.get(0).isRow()
                        ? groups.deal(round, lanes.size())
                        : List.of(round);
        for (int i = 0; i < hands.size(); i++) {
            for (List<Entry> entries : limits.cut(hands.get(i))) {
                lanes.get(i).add(encoder.body(entries));
            }
        }
    }

    /** Returns or fails only once no request is under way. */
    private void drainAll() {
        List<CompletableFuture<?>> sending = new ArrayList<>();
        for (Lane lane : lanes.subList(1, lanes.size())) {
            if (!lane.isEmpty()) {
                sending.add(CompletableFuture.runAsync(() -> drain(lane), others));
            }
        }
        RuntimeException failure = null;
        try {
            drain(lanes.get(0));
        } catch (RuntimeException e) {
            failure = e;
        }
        for (CompletableFuture<?> other : sending) {
            try {
                Failures.await(other);
            } catch (RuntimeException e) {
                failure = graver(failure, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** After a failure in any lane no new request starts, so that a receiver which asks for a pause gets one. */
    private void drain(Lane lane) {
        try {
            while (!failed && !lane.isEmpty()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new TransientException("The sink is closing.");
                }
                lane.sendNext();
                progressed = true;
            }
        } catch (RuntimeException e) {
            failed = true;
            throw e;
        }
    }
}
