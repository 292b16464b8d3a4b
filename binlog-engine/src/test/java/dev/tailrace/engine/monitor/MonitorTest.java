package dev.tailrace.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.MetricRegistry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.SinkGauge;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private final MetricRegistry registry = new MetricRegistry();
    private final ScriptedHeads server = new ScriptedHeads();
    private final Monitor monitor = new Monitor(registry, server);
    private final SinkMeter meter = new SinkMeter("out");

    @Test
    void theServerIsAskedOnlyWhenSomeoneLooksAndAtMostOnceASecond() throws InterruptedException {
        SinkMonitor sink = watch();
        sink.state();
        assertThat(server.questions).hasValue(0);

        long start = System.nanoTime();
        for (int i = 0; i < 1000; i++) {
            sink.lag();
        }
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);

        assertThat(server.questions).hasValueBetween(1, (int) seconds + 1);
        monitor.close();
        assertThat(server.closed.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aPluginsGaugeIsRegisteredAndOneThatThrowsIsUnknown() {
        watch(new SinkGauge("queue_bytes", "Queued.", () -> 7), new SinkGauge("broken", "Throws.", () -> {
            throw new IllegalStateException();
        }));

        assertThat(registry.getGauges().get("sinks.out.queue_bytes").getValue()).isEqualTo(7.0);
        assertThat((Double) registry.getGauges().get("sinks.out.broken").getValue())
                .isNaN();
    }

    @Test
    void aGaugeWhoseNameIsTakenOrUnfitIsRefused() {
        assertThatThrownBy(() -> watch(new SinkGauge("rows", "Rows.", () -> 1))).hasMessageContaining("taken");
        for (String name : List.of("Queue", "a.b", "a b", "rows_total", "delivery_seconds_sum", "")) {
            assertThatThrownBy(() -> new SinkGauge(name, "Unfit.", () -> 1)).hasMessageContaining("cannot name");
        }
    }

    @Test
    void theLastErrorHoldsNoWordOfAnyMessage() {
        SinkMonitor sink = watch();

        meter.retries().failed(new TransientException("row 'hunter2'", new ConnectException("hunter2")));
        assertThat(sink.lastTrouble().orElseThrow().text())
                .isEqualTo("The destination did not take a batch. No connection could be made.");
        assertThat(sink.state()).isEqualTo(SinkState.RETRYING);

        assertThatThrownBy(() -> meter.recordEndOf(() -> {
                    throw new TailraceException("hunter2", new TailraceException("hunter2").summarised("It said 400."));
                }))
                .hasMessage("hunter2");
        assertThat(sink.lastTrouble().orElseThrow().text()).isEqualTo("The sink has stopped for good. It said 400.");
        assertThat(sink.state()).isEqualTo(SinkState.FAILED);
    }

    @Test
    void aStalledServerShowsInTheStateAndTheLagUntilItKeepsUpOrAnotherIsFollowed() {
        SinkMonitor sink = watch();
        TailraceException why = new TailraceException("hunter2").summarised("Replication is stopped.");
        for (Runnable end :
                List.<Runnable>of(() -> meter.serverStalled(null), () -> meter.connectedTo("db2:3306", "db2"))) {
            meter.connectedTo("db1:3306", "db1");
            meter.serverStalled(why);

            assertThat(sink.state()).isEqualTo(SinkState.SERVER_STALLED);
            assertThat(sink.serverStall().orElseThrow().text())
                    .isEqualTo("The server has stalled. Replication is stopped.");
            assertThat(sink.lag().seconds()).isPositive();
            assertThat(sink.lag().transactions()).isNaN();

            end.run();
            assertThat(sink.state()).isEqualTo(SinkState.STREAMING);
            assertThat(sink.serverStall()).isEmpty();
        }
    }

    private SinkMonitor watch(SinkGauge... gauges) {
        ChangeSink sink = new ChangeSink() {
            @Override
            public CompletionStage<?> write(Batch batch) {
                return new CompletableFuture<>();
            }

            @Override
            public List<SinkGauge> gauges() {
                return List.of(gauges);
            }
        };
        monitor.watch(meter, "plugin", sink, List.of(ScriptedHeads.SERVER));
        return monitor.sinks().get(0);
    }
}
