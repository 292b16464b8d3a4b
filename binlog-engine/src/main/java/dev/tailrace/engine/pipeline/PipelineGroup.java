package dev.tailrace.engine.pipeline;

import dev.tailrace.domain.sink.DestinationClosedException;
import dev.tailrace.domain.thread.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs pipelines side by side. One that fails is reported at once, and the others carry on. */
public final class PipelineGroup {
    private static final Logger LOG = LoggerFactory.getLogger(PipelineGroup.class);

    private final List<Pipeline> pipelines;
    private final BiConsumer<String, RuntimeException> onFailure;

    /** @param onFailure hears of a pipeline's failure when it happens, on that pipeline's thread */
    public PipelineGroup(List<Pipeline> pipelines, BiConsumer<String, RuntimeException> onFailure) {
        this.pipelines = List.copyOf(pipelines);
        this.onFailure = onFailure;
    }

    /** Returns once every pipeline has ended. */
    public void run() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Pipeline pipeline : pipelines) {
            Thread thread = new Thread(() -> run(pipeline), "tailrace-" + pipeline.name());
            threads.add(thread);
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Any thread may call it, at any time. */
    public void stop() {
        for (Pipeline pipeline : pipelines) {
            pipeline.stop();
        }
    }

    private void run(Pipeline pipeline) {
        try {
            pipeline.run();
        } catch (DestinationClosedException e) {
            LOG.debug("event=destination_closed sink={}", pipeline.name());
            stop();
        } catch (RuntimeException | Error e) {
            onFailure.accept(pipeline.name(), Failures.unchecked(e));
        }
    }
}
