package dev.tailrace.launcher.stats;

import java.util.NavigableMap;
import java.util.TreeMap;

/** Tallies for equal stretches of time, which widen so that there are never too many. Times may come in any order. */
final class Timeline {
    private static final int MAX_STEPS = 120;

    /** Each divides the next, so that steps merge exactly. Past the last they double. */
    private static final long[] WIDTHS = {1, 5, 10, 30, 60, 300, 600, 1800, 3600, 10_800, 21_600, 43_200, 86_400};

    private NavigableMap<Long, Tally> steps = new TreeMap<>();
    private long width = 1;

    /** Valid until the next call. */
    Tally at(long time) {
        Tally step = steps.get(time - time % width);
        if (step == null) {
            steps.put(time - time % width, new Tally());
            widenTo(MAX_STEPS);
            return at(time);
        }
        return step;
    }

    /** In seconds. */
    long width() {
        return width;
    }

    /** By their start, the empty ones included. */
    NavigableMap<Long, Tally> steps() {
        NavigableMap<Long, Tally> all = new TreeMap<>(steps);
        if (!steps.isEmpty()) {
            for (long start = steps.firstKey(); start < steps.lastKey(); start += width) {
                all.putIfAbsent(start, new Tally());
            }
        }
        return all;
    }

    Timeline inAtMost(int count) {
        Timeline coarser = new Timeline();
        coarser.steps = steps;
        coarser.width = width;
        coarser.widenTo(count);
        return coarser;
    }

    private void widenTo(int count) {
        while (!steps.isEmpty() && (steps.lastKey() - steps.firstKey()) / width >= count) {
            width = nextWidth();
            NavigableMap<Long, Tally> merged = new TreeMap<>();
            steps.forEach((start, step) -> merged.computeIfAbsent(start - start % width, any -> new Tally())
                    .add(step));
            steps = merged;
        }
    }

    private long nextWidth() {
        for (long wider : WIDTHS) {
            if (wider > width) {
                return wider;
            }
        }
        return 2 * width;
    }
}
