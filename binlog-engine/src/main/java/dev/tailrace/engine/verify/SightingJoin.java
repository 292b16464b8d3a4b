package dev.tailrace.engine.verify;

import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.domain.thread.Failures;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Brings together what both sides have shown of each key, a bucket at a time on each of two threads. It needs no order from either. */
record SightingJoin(List<TableComparison> tables, Path folder, long mostBytesAtOnce) {
    static final long USUAL_BYTES_AT_ONCE = 6 << 20;
    private static final int USUAL_BYTES_PER_KEY = 100;

    /** @param share hears how many of the {@link SightingSpool#BUCKETS} are done */
    void run(SightingSpool mirror, SightingSpool source, IntConsumer share) {
        AtomicInteger taken = new AtomicInteger();
        Runnable work = () -> {
            for (int bucket = taken.getAndIncrement();
                    bucket < SightingSpool.BUCKETS;
                    bucket = taken.getAndIncrement()) {
                share.accept(bucket);
                take(mirror, source, bucket);
            }
        };
        CompletableFuture<Void> other =
                CompletableFuture.runAsync(work, task -> Daemons.start("tailrace-verify-join", task));
        work.run();
        Failures.await(other);
    }

    private void take(SightingSpool mirror, SightingSpool source, int bucket) {
        long bytes = mirror.bytesIn(bucket) + source.bytesIn(bucket);
        if (bytes <= mostBytesAtOnce || mirror.depth() == SightingSpool.DEEPEST) {
            join(mirror, source, bucket, (int) (Math.min(bytes, mostBytesAtOnce) / USUAL_BYTES_PER_KEY));
            return;
        }
        try (SightingSpool ofMirror = new SightingSpool(folder, mirror.depth() + 1);
                SightingSpool ofSource = new SightingSpool(folder, mirror.depth() + 1)) {
            mirror.drain(bucket, ofMirror::add);
            source.drain(bucket, ofSource::add);
            IntStream.range(0, SightingSpool.BUCKETS).forEach(part -> take(ofMirror, ofSource, part));
        }
    }

    private void join(SightingSpool mirror, SightingSpool source, int bucket, int capacity) {
        Map<Sighting, RowHistory> rows = new LinkedHashMap<>(capacity);
        Function<Sighting, RowHistory> begin =
                first -> tables.get(first.table()).newHistory();
        Consumer<Sighting> note =
                sighting -> rows.computeIfAbsent(sighting, begin).add(sighting);
        mirror.drain(bucket, note);
        source.drain(bucket, note);
        rows.forEach((key, history) -> history.judge(key));
    }
}
