package dev.tailrace.benchmarks.measure;

import java.util.stream.DoubleStream;

/** Measurements of one quantity. */
public final class Sample {
    private final double[] sorted;

    public Sample(DoubleStream values) {
        sorted = values.sorted().toArray();
    }

    /** Interpolates between the two nearest values. */
    public double percentile(double percent) {
        double rank = percent / 100 * (sorted.length - 1);
        double below = sorted[(int) Math.floor(rank)];
        return below + (sorted[(int) Math.ceil(rank)] - below) * (rank - Math.floor(rank));
    }
}
