package dev.tailrace.benchmarks.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The timed runs of one job. */
public final class Timings {
    private final Job job;
    private final List<Cost> costs = new ArrayList<>();

    public Timings(Job job) {
        this.job = job;
    }

    public void runOnce() {
        Cost cost = Cost.of(job.prepare());
        costs.add(cost);
        Report.progress(String.format(Locale.ROOT, "%s took %.2f s", name(), cost.seconds()));
    }

    public String name() {
        return job.name();
    }

    public double fastest() {
        return seconds().percentile(0);
    }

    public double median() {
        return seconds().percentile(50);
    }

    public double slowest() {
        return seconds().percentile(100);
    }

    /** The most that any run held. */
    public long peakMegabytes() {
        return costs.stream().mapToLong(Cost::peakBytes).max().orElseThrow() / 1_000_000;
    }

    private Sample seconds() {
        return new Sample(costs.stream().mapToDouble(Cost::seconds));
    }
}
