package dev.tailrace.launcher.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rules;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks the servers whether they can copy what an operator is about to request. */
public final class SnapshotCheckup {
    /** The topic of a server's findings about the tables to copy. */
    private static final String SNAPSHOT = "snapshot";

    private SnapshotCheckup() {}

    /** A request that is not stored yet. */
    private record Proposed(TableFilter tables) implements SnapshotRequests {
        @Override
        public Map<String, TableFilter> waiting() {
            return Map.of("proposed", tables);
        }

        @Override
        public void forget(String id) {}
    }

    /**
     * Of several hosts, one is enough: the others may be down, or behind.
     *
     * @throws TailraceException if none can copy the tables, or none answers
     */
    public static void require(SinkConfiguration.Changes sink, TableFilter tables, Path stateFolder) {
        // As if for a new sink that copies nothing else, so that only this request is judged.
        ChangeInput.Server origin = new ChangeInput.Server(
                Sources.load(),
                sink.servers(),
                sink.selection().apply(stateFolder),
                Rules.NONE,
                new Start.Latest(),
                true,
                new Proposed(tables));
        Set<Finding> faults = new LinkedHashSet<>();
        Set<Finding> obstacles = new LinkedHashSet<>();
        for (ServerReport server : origin.check(CheckpointStore.NONE)) {
            List<Finding> verdicts = server.ofSink().stream()
                    .filter(finding -> finding.topic().equals(SNAPSHOT))
                    .toList();
            if (!verdicts.isEmpty() && verdicts.stream().noneMatch(Finding::failed)) {
                return;
            }
            faults.addAll(verdicts);
            server.ofServer().stream().filter(Finding::failed).forEach(obstacles::add);
        }
        throw new TailraceException("No snapshot was requested. "
                + (faults.isEmpty()
                        ? "The server could not be asked about the tables. " + joined(obstacles)
                        : joined(faults)));
    }

    private static String joined(Set<Finding> findings) {
        return findings.stream().map(Finding::toString).collect(Collectors.joining(" "));
    }
}
