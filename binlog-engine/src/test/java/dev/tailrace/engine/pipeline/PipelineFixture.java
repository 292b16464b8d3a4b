package dev.tailrace.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.engine.monitor.Monitor;
import dev.tailrace.engine.monitor.ScriptedHeads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A pipeline between a scripted input and a sink that the test answers for. */
@Timeout(60)
abstract class PipelineFixture {
    static final int IN_FLIGHT = 80_000;
    static final Duration LONG = Duration.ofMinutes(5);
    static final Duration SHORT = Duration.ofMillis(50);
    static final RetryPolicy TWO_RETRIES = new RetryPolicy(2, Duration.ofMillis(1));

    final ScriptedInput input = new ScriptedInput();
    final MemoryStore store = new MemoryStore();
    final MetricRegistry metrics = new MetricRegistry();
    final CompletableFuture<Void> endOfTest = new CompletableFuture<>();
    ManualSink sink = new ManualSink();
    Duration ackTimeout = LONG;
    Duration stopTimeout = LONG;
    ChangePipeline pipeline;
    CompletableFuture<Void> run;

    @AfterEach
    void stop() {
        endOfTest.complete(null);
        pipeline.stop();
    }

    void start() {
        Limits limits = new Limits(IN_FLIGHT, ackTimeout, stopTimeout, TWO_RETRIES, TWO_RETRIES);
        pipeline = new ChangePipeline("test", input, sink, () -> store, limits);
        new Monitor(metrics, new ScriptedHeads())
                .watch(pipeline.meter(), "manual", sink, List.of(ScriptedHeads.SERVER));
        run = CompletableFuture.runAsync(pipeline::run, work -> new Thread(work).start());
    }

    void assertFailsWith(String message) {
        assertThatThrownBy(run::get)
                .cause()
                .isInstanceOf(TailraceException.class)
                .hasMessageContaining(message);
    }

    long count(String metric) {
        Metric found = metrics.getMetrics().get("sinks.test." + metric);
        return found instanceof Counter counter
                ? counter.getCount()
                : ((Double) ((Gauge<?>) found).getValue()).longValue();
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }
}
