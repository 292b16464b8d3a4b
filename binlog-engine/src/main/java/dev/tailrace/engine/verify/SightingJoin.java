package dev.tailrace.engine.verify;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Brings together what both sides have shown of each key, a bucket at a time. It needs no order from either. */
record SightingJoin(List<TableComparison> tables, Path folder, long mostBytesAtOnce) {
    static final long USUAL_BYTES_AT_ONCE = 8 << 20;

    /** @param share hears how many of the {@link SightingSpool#BUCKETS} are done */
    void run(SightingSpool mirror, SightingSpool source, IntConsumer share) {
        for (int bucket = 0; bucket < SightingSpool.BUCKETS; bucket++) {
            if (mirror.bytesIn(bucket) + source.bytesIn(bucket) <= mostBytesAtOnce
                    || mirror.depth() == SightingSpool.DEEPEST) {
                join(mirror, source, bucket);
            } else {
                try (SightingSpool ofMirror = new SightingSpool(folder, mirror.depth() + 1);
                        SightingSpool ofSource = new SightingSpool(folder, mirror.depth() + 1)) {
                    mirror.drain(bucket, ofMirror::add);
                    source.drain(bucket, ofSource::add);
                    run(ofMirror, ofSource, any -> {});
                }
            }
            share.accept(bucket + 1);
        }
    }

    private void join(SightingSpool mirror, SightingSpool source, int bucket) {
        Map<Sighting, RowHistory> rows = new LinkedHashMap<>();
        Function<Sighting, RowHistory> begin =
                first -> tables.get(first.table()).newHistory();
        Consumer<Sighting> note =
                sighting -> rows.computeIfAbsent(sighting, begin).add(sighting);
        mirror.drain(bucket, note);
        source.drain(bucket, note);
        rows.forEach((key, history) -> history.judge(key));
    }
}
