package dev.tailrace.launcher.process;

import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.PipelineGroup;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Runs pipelines until they end or the process is told to stop, and works out the exit status. */
public final class Supervisor {
    private final PipelineGroup group;
    /** By pipeline, in the order of their failures. */
    private final Map<String, Integer> failures = Collections.synchronizedMap(new LinkedHashMap<>());

    private final CompletableFuture<Integer> ended = new CompletableFuture<>();

    /** @param report tells the user of a pipeline's failure, given the pipeline's name */
    public Supervisor(List<Pipeline> pipelines, BiConsumer<String, RuntimeException> report) {
        this.group = new PipelineGroup(pipelines, (name, failure) -> {
            failures.put(name, ExitStatus.of(failure));
            report.accept(name, failure);
        });
    }

    public int run() {
        Shutdown.onSignal(this::stop);
        int status = ExitStatus.FAILED;
        try {
            group.run();
            status = failures.values().stream().findFirst().orElse(ExitStatus.OK);
        } catch (InterruptedException e) {
            group.stop();
        } finally {
            ended.complete(status);
        }
        return status;
    }

    /** As {@link PipelineGroup#replace}. The failure of a pipeline that is replaced no longer counts. */
    boolean replace(List<Pipeline> old, Supplier<List<Pipeline>> successors) throws InterruptedException {
        return group.replace(old, () -> {
            old.forEach(pipeline -> failures.remove(pipeline.name()));
            return successors.get();
        });
    }

    private int stop() {
        group.stop();
        return ended.join();
    }
}
