package dev.tailrace.benchmarks.measure;

import dev.tailrace.it.support.Programs;
import dev.tailrace.it.support.Scratch;
import dev.tailrace.it.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that all parts share. */
public final class Options {
    @Option(names = "--percent", scope = ScopeType.INHERIT, description = "How much of each workload to generate.")
    private int percent = 100;

    @Option(names = "--runs", scope = ScopeType.INHERIT, description = "Timed runs of each tool.")
    private int runs = 3;

    @Option(
            names = "--peer-runs",
            scope = ScopeType.INHERIT,
            description = "Timed runs of the other projects' tools, if not the same. 0 reuses their stored timings.")
    private @Nullable Integer peerRuns;

    @Option(
            names = "--keep",
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "Keep the generated data here, and reuse it.")
    private @Nullable Path keep;

    @Option(
            names = "--results",
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "Where timings and tables are stored.")
    private Path results = Programs.inProject("benchmarks/target/results");

    @Option(
            names = "--prepare",
            scope = ScopeType.INHERIT,
            description =
                    "Only generate workloads and check the peers' output, for which the machine need not be idle.")
    private boolean prepareOnly;

    private final Path scratch = Scratch.folder("workloads");

    public int percent() {
        if (percent < 1) {
            throw new IllegalArgumentException("--percent must be at least 1");
        }
        return percent;
    }

    public int runs() {
        return runs;
    }

    public int peerRuns() {
        return peerRuns == null ? runs : peerRuns;
    }

    public boolean prepareOnly() {
        return prepareOnly;
    }

    public Path data() {
        return keep == null ? scratch : keep.toAbsolutePath();
    }

    /** Trials at a smaller size have a folder of their own, and so never mix with the real figures. */
    public Path results() {
        return Unchecked.get(() -> Files.createDirectories(results.resolve(percent + "-percent")));
    }
}
