package dev.tailrace.benchmarks.measure;

import dev.tailrace.it.support.Programs;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The share of processor time that a virtual machine's host has withheld, from the moment this is made. Even 1% shows
 * in a p99, so figures come with it.
 */
public final class StolenTime {
    private static final int STEAL = 7;

    private final long[] atStart = ticks();

    public String soFar() {
        long[] now = ticks();
        long total = 0;
        for (int i = 0; i <= STEAL; i++) {
            total += now[i] - atStart[i];
        }
        return String.format(Locale.ROOT, "%.1f%%", (now[STEAL] - atStart[STEAL]) * 100.0 / Math.max(1, total));
    }

    /** What all cores have spent on each kind of work, as the first line of the file has it. */
    private static long[] ticks() {
        return Stream.of(Programs.text(Path.of("/proc/stat")).split("\\s+"))
                .skip(1)
                .limit(STEAL + 1)
                .mapToLong(Long::parseLong)
                .toArray();
    }
}
