package dev.tailrace.benchmarks;

import dev.tailrace.benchmarks.measure.Sample;
import dev.tailrace.benchmarks.workload.Shop;
import dev.tailrace.it.server.Sql;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/** Inserts events at a steady rate, and works out how long each took to arrive somewhere. */
final class SteadyInserts {
    @Option(names = "--rate", description = "Inserts a second.")
    private int rate = 800;

    @Option(names = "--warm-up", description = "Seconds of inserts that are not counted.")
    private int warmUp = 10;

    @Option(names = "--seconds", description = "Seconds of inserts that are counted.")
    private int seconds = 20;

    /**
     * The events have the ids from 1 on.
     *
     * @param arrivals waits for so many events, and returns when each arrived
     */
    Latencies measure(Sql sql, IntFunction<long[]> arrivals) {
        int count = rate * (warmUp + seconds);
        CompletableFuture<long[]> reading = CompletableFuture.supplyAsync(() -> arrivals.apply(count));
        long[] sent = insert(sql, count);
        long[] arrived = reading.orTimeout(1, TimeUnit.MINUTES).join();
        return new Latencies(
                (count - 1) * 1e9 / (sent[count - 1] - sent[0]),
                new Sample(IntStream.range(rate * warmUp, count).mapToDouble(i -> (arrived[i] - sent[i]) / 1e6)));
    }

    /** @param rate the inserts a second that were really sent */
    record Latencies(double rate, Sample millis) {}

    /** Returns when each insert was sent. */
    private long[] insert(Sql sql, int count) {
        long[] sent = new long[count];
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
            String insert = Shop.insertEvent(i + 1);
            LockSupport.parkNanos(start + i * 1_000_000_000L / rate - System.nanoTime());
            sent[i] = System.nanoTime();
            sql.execute(insert);
        }
        return sent;
    }
}
