package dev.tailrace.launcher.command;

import static java.util.Objects.requireNonNull;

import dev.tailrace.engine.checkpoint.StateFolder;
import dev.tailrace.engine.verify.Repair;
import dev.tailrace.engine.verify.TableReport;
import dev.tailrace.engine.verify.Verification;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.verify.OpenMirror;
import dev.tailrace.launcher.verify.VerifyBar;
import dev.tailrace.launcher.verify.VerifyReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = {
            "Compares a mirror with its source, while both are in use.",
            "Exit status: 0 if they are equal, 1 if that is not so or not proved."
        },
        footer = {
            "%nExamples:",
            "  tailrace verify -c tailrace.conf reports",
            "  tailrace verify -c tailrace.conf reports shop.orders --repair"
        })
public final class VerifyCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ConfigurationOption file = new ConfigurationOption();

    @Mixin
    private MirrorOptions options = new MirrorOptions();

    @Option(names = "--repair", description = "Have the running sink mend what differs, and compare that again.")
    private boolean repair;

    @Override
    public Integer call() {
        Configuration configuration = file.load();
        VerifyReport report = options.report(requireNonNull(spec).commandLine().getOut());
        List<SinkConfiguration> pipelines = options.pipelines(configuration);
        List<Verification.Result> results = new ArrayList<>();
        for (SinkConfiguration pipeline : pipelines) {
            try (OpenMirror mirror = options.open(pipeline)) {
                results.add(options.verify(mirror));
            }
        }
        options.requireMatches(results);
        boolean equal = true;
        for (int i = 0; i < pipelines.size(); i++) {
            Verification.Result result = results.get(i);
            report.print(pipelines.get(i).label(), result);
            equal &= result.isEqual()
                    || (repair && repair(pipelines.get(i), result, configuration.stateFolder(), report));
        }
        return equal ? ExitStatus.OK : ExitStatus.FAILED;
    }

    /** Whether all is equal afterwards. */
    private boolean repair(
            SinkConfiguration pipeline, Verification.Result found, Path stateFolder, VerifyReport report) {
        try (OpenMirror mirror = options.open(pipeline)) {
            Repair mending = new Repair(mirror.mirrored(), found);
            found.tables().stream()
                    .filter(TableReport::lacksStructure)
                    .forEach(table -> report.line("cannot repair " + table.name() + ". "
                            + (table.isTableMissing()
                                    ? "Restart Tailrace, which then creates and copies it."
                                    : "Add the columns to the mirror, and run this again.")));
            if (mending.byTable().isEmpty()) {
                return false;
            }
            mending.byTable()
                    .forEach((table, rows) -> report.line("repairing " + table
                            + (rows.keyColumns().isEmpty()
                                    ? " by a new copy"
                                    : " (rows: "
                                            + (rows.extra().size()
                                                    + rows.wrong().size()) + ")")));
            Verification.Result after = VerifyBar.during(
                    progress -> mending.run(StateFolder.snapshotRequests(stateFolder, pipeline.name()), progress));
            report.print(pipeline.label(), after);
            return after.isEqual();
        }
    }
}
