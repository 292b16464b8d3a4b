package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.Skip;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.SinkRules;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.Snapshot;
import dev.tailrace.domain.stream.StreamItem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** A source that returns the items which a test gives it, on the reading thread. */
final class ScriptedInput implements ChangeInput, ChangeStream {
    private final BlockingQueue<Supplier<StreamItem>> steps = new LinkedBlockingQueue<>();
    volatile Position resumedAt;
    volatile Thread reader;
    boolean ends;

    ScriptedInput then(StreamItem... items) {
        for (StreamItem item : items) {
            steps.add(() -> item);
        }
        return this;
    }

    ScriptedInput thenConnectAt(long number) {
        return then(new Boundary(Changes.position(number)));
    }

    /** A transaction of one row, after which the server is idle. */
    ScriptedInput thenCommit(long number, int size) {
        return then(Changes.commit(number, size), new StreamItem.Idle());
    }

    ScriptedInput thenFail(RuntimeException failure) {
        steps.add(() -> {
            throw failure;
        });
        return this;
    }

    int stepsLeft() {
        return steps.size();
    }

    @Override
    public ChangeStream open(Position resumeAt, Checkpoint checkpoint, SinkRules rules) {
        if (reader != null) {
            steps.clear(); // What was meant for the last stream.
        }
        resumedAt = resumeAt;
        return this;
    }

    @Override
    public boolean ends() {
        return ends;
    }

    /** A failure that comes first is one of connecting. */
    @Override
    public Reading connect(Position from, Skip skip) {
        reader = Thread.currentThread();
        Deque<StreamItem> first = new ArrayDeque<>(List.of(nextStep()));
        return new Reading(() -> first.isEmpty() ? nextStep() : first.remove(), Snapshot.NONE);
    }

    private StreamItem nextStep() {
        try {
            return steps.take().get();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void cancel() {
        then(new StreamItem.CaughtUp());
    }
}
