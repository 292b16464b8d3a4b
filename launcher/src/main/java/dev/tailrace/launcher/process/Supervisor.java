package dev.tailrace.launcher.process;

import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.PipelineGroup;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Runs pipelines until they end or the process is told to stop, and works out the exit status. */
public final class Supervisor {
    private final PipelineGroup group;
    private final AtomicInteger status = new AtomicInteger(ExitStatus.OK);
    private final CompletableFuture<Integer> ended = new CompletableFuture<>();

    /** @param report tells the user of a pipeline's failure, given the pipeline's name */
    public Supervisor(List<Pipeline> pipelines, BiConsumer<String, RuntimeException> report) {
        this.group = new PipelineGroup(pipelines, (name, failure) -> {
            status.compareAndSet(ExitStatus.OK, ExitStatus.of(failure));
            report.accept(name, failure);
        });
    }

    public int run() {
        Shutdown.onSignal(this::stop);
        try {
            group.run();
        } catch (InterruptedException e) {
            group.stop();
            status.set(ExitStatus.FAILED);
        } finally {
            ended.complete(status.get());
        }
        return status.get();
    }

    private int stop() {
        group.stop();
        return ended.join();
    }
}
