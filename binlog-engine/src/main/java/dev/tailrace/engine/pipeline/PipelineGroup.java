package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.sink.DestinationClosedException;
import dev.tailrace.domain.thread.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs pipelines side by side. One that fails is reported at once, and the others carry on. */
public final class PipelineGroup {
    private static final Logger LOG = LoggerFactory.getLogger(PipelineGroup.class);

    private final List<Pipeline> first;
    private final BiConsumer<String, RuntimeException> onFailure;
    private final Set<Pipeline> running = new HashSet<>();
    private boolean begun;
    private boolean replacing;
    private boolean stopped;

    /** @param onFailure hears of a pipeline's failure when it happens, on that pipeline's thread */
    public PipelineGroup(List<Pipeline> pipelines, BiConsumer<String, RuntimeException> onFailure) {
        this.first = new ArrayList<>(pipelines);
        this.onFailure = onFailure;
    }

    /** Returns once every pipeline has ended. */
    public synchronized void run() throws InterruptedException {
        first.forEach(this::start);
        first.clear();
        begun = true;
        notifyAll();
        while (replacing || !running.isEmpty()) {
            wait();
        }
        stopped = true;
    }

    /**
     * Stops some pipelines, waits for their end, and starts others. The rest go on. For one thread at a time.
     *
     * @param successors asked once the old ones have ended
     * @return false if the group was stopped first, and nothing was started
     */
    public synchronized boolean replace(Collection<Pipeline> old, Supplier<List<Pipeline>> successors)
            throws InterruptedException {
        while (!begun) {
            wait();
        }
        replacing = true;
        try {
            old.forEach(Pipeline::stop);
            while (!Collections.disjoint(running, old)) {
                wait();
            }
            if (!stopped) {
                successors.get().forEach(this::start);
            }
            return !stopped;
        } finally {
            replacing = false;
            notifyAll();
        }
    }

    /** Any thread may call it, at any time. */
    public synchronized void stop() {
        stopped = true;
        first.forEach(Pipeline::stop);
        running.forEach(Pipeline::stop);
    }

    private void start(Pipeline pipeline) {
        running.add(pipeline);
        Thread thread = new Thread(() -> run(pipeline), "tailrace-" + pipeline.name());
        thread.setDaemon(false);
        thread.start();
    }

    private synchronized void ended(Pipeline pipeline) {
        running.remove(pipeline);
        notifyAll();
    }

    private void run(Pipeline pipeline) {
        try {
            pipeline.run();
        } catch (DestinationClosedException e) {
            LOG.debug("event=destination_closed sink={}", pipeline.name());
            stop();
        } catch (RuntimeException | Error e) {
            onFailure.accept(pipeline.name(), Failures.unchecked(e));
        } finally {
            ended(pipeline);
        }
    }
}
