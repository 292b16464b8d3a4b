package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeListener;
import dev.tailrace.domain.source.ChangeStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** A source that runs the steps which a test gives it, on the reading thread. */
final class ScriptedInput implements ChangeInput, ChangeStream {
    private static final Consumer<ChangeListener> END = listener -> {};

    private final BlockingQueue<Consumer<ChangeListener>> steps = new LinkedBlockingQueue<>();
    volatile Position resumedAt;
    volatile Thread reader;
    boolean ends;

    ScriptedInput then(Consumer<ChangeListener> step) {
        steps.add(step);
        return this;
    }

    ScriptedInput thenConnectAt(long number) {
        return then(listener -> listener.onPosition(Changes.position(number)));
    }

    /** A transaction of one row, after which the server is idle. */
    ScriptedInput thenCommit(long number, int size) {
        return then(listener -> {
            Changes.commit(listener, number, size);
            listener.onIdle();
        });
    }

    ScriptedInput thenFail(RuntimeException failure) {
        return then(listener -> {
            throw failure;
        });
    }

    int stepsLeft() {
        return steps.size();
    }

    @Override
    public ChangeStream open(Position resumeAt, Checkpoint checkpoint) {
        resumedAt = resumeAt;
        return this;
    }

    @Override
    public boolean ends() {
        return ends;
    }

    @Override
    public void follow(ChangeListener listener) {
        reader = Thread.currentThread();
        try {
            for (Consumer<ChangeListener> step = steps.take(); step != END; step = steps.take()) {
                step.accept(listener);
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        steps.add(END);
    }
}
