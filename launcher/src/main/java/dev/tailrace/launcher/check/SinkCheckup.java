package dev.tailrace.launcher.check;

import dev.tailrace.domain.check.Finding;
import dev.tailrace.domain.check.Fix;
import dev.tailrace.domain.check.ServerReport;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotRequests;
import dev.tailrace.domain.source.Source;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.engine.checkpoint.CheckpointLocation;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.checkpoint.Progress;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.AppliedRules;
import dev.tailrace.launcher.config.SinkConfiguration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Checks one sink: its destination, its checkpoint, and each server for what the sink needs of it. */
final class SinkCheckup {
    static final String DESTINATION = "destination";

    private final Source source = Sources.load();
    private final Path stateFolder;
    private final Path configurationFile;
    private final List<Finding> findings = new ArrayList<>();
    private List<ServerReport> servers = List.of();

    /** @param findings about the sink alone */
    record Result(String sink, List<Finding> findings, List<ServerReport> servers) {}

    SinkCheckup(Path stateFolder, Path configurationFile) {
        this.stateFolder = stateFolder;
        this.configurationFile = configurationFile;
    }

    Result check(SinkConfiguration sink) {
        if (sink instanceof SinkConfiguration.Changes changes) {
            checkChanges(changes);
        } else if (sink instanceof SinkConfiguration.Gtids gtids) {
            try (Sink destination = gtids.sink()) {
                checkDestination(destination);
            }
            servers = List.of(source.checkGtids(gtids.server()));
        }
        return new Result(sink.label(), findings, servers);
    }

    private void checkChanges(SinkConfiguration.Changes sink) {
        // Nothing is spilled, so any folder will do.
        ChangeInput.Server origin = new ChangeInput.Server(
                source,
                sink.servers(),
                sink.selection().apply(stateFolder),
                sink.rules(),
                sink.start(),
                true,
                SnapshotRequests.NONE);
        try (ChangeSink destination = sink.sink()) {
            CheckpointLocation location = CheckpointLocation.of(sink.name(), destination, stateFolder);
            if (checkDestination(destination) || !location.needsDestination()) {
                servers = location.inspect(checkpoint -> {
                    UnclaimedPosition.refuse(sink, checkpoint, stateFolder);
                    checkTables(sink, checkpoint);
                    return checkFrom(checkpoint, origin, sink.label());
                });
            }
        } catch (TailraceException e) {
            findings.add(Finding.failure("checkpoint", e));
        }
        if (servers.isEmpty()) {
            servers = origin.check(CheckpointStore.NONE).stream()
                    .map(report -> withPosition(
                            report, unused -> Finding.note(ServerReport.POSITION, "The checkpoint was not read.")))
                    .toList();
        }
    }

    private void checkTables(SinkConfiguration.Changes sink, Checkpoint checkpoint) {
        if (sink.sink() instanceof CheckpointingSink keeper) {
            AppliedRules rules = new AppliedRules(sink.rules(), checkpoint);
            findings.addAll(keeper.checkTables(
                    () -> definitionsOf(sink).stream().map(rules::shown).toList(),
                    table -> sink.start().takesSnapshot() && rules.wantFirstCopyOf(table)));
        }
    }

    /** From the first server that answers. */
    private List<Table> definitionsOf(SinkConfiguration.Changes sink) {
        TableFilter tables = sink.selection().apply(stateFolder).tables();
        for (ServerSettings server : sink.servers().members()) {
            try {
                return source.definitions(server, tables);
            } catch (TailraceException ignored) {
                // That server has findings of its own.
            }
        }
        return List.of();
    }

    private boolean checkDestination(Sink sink) {
        Finding finding;
        try {
            sink.check();
            finding = Finding.ok(DESTINATION, "It is ready.");
        } catch (TailraceException e) {
            finding = Finding.failure(DESTINATION, e);
        } catch (RuntimeException | LinkageError e) {
            finding = Finding.failure(DESTINATION, "A fault in Tailrace or a plugin: " + e, List.of());
        }
        findings.add(finding);
        return !finding.failed();
    }

    private List<ServerReport> checkFrom(Checkpoint checkpoint, ChangeInput.Server origin, String sink) {
        boolean stored = Progress.in(checkpoint) != null;
        Fix startOver =
                Fix.shell("tailrace", "checkpoint", "set", "-c", configurationFile.toString(), sink, "--snapshot");
        List<ServerReport> reports = origin.check(checkpoint);
        // While any server can carry the sink on, there is no reason to give its position up.
        if (stored && reports.stream().allMatch(SinkCheckup::cannotResume)) {
            return reports.stream()
                    .map(report -> withPosition(
                            report,
                            lost -> Finding.failure(
                                    lost.topic(),
                                    lost.message() + " This starts over with a copy of the tables:",
                                    List.of(startOver))))
                    .toList();
        }
        return reports;
    }

    private static boolean cannotResume(ServerReport report) {
        return report.ofSink().stream()
                .anyMatch(finding -> finding.topic().equals(ServerReport.POSITION) && finding.failed());
    }

    private static ServerReport withPosition(ServerReport report, UnaryOperator<Finding> change) {
        return new ServerReport(
                report.address(),
                report.ofServer(),
                report.ofSink().stream()
                        .map(finding -> finding.topic().equals(ServerReport.POSITION) ? change.apply(finding) : finding)
                        .toList());
    }
}
