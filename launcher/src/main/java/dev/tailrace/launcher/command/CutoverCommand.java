package dev.tailrace.launcher.command;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.verify.Cutover;
import dev.tailrace.engine.verify.Verification;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.verify.OpenMirror;
import dev.tailrace.launcher.verify.VerifyBar;
import dev.tailrace.launcher.verify.VerifyReport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "cutover",
        description = {
            "Makes a mirror ready to take its source's place. Stop the source's writers first, and leave Tailrace running.",
            "It waits for the end of the binlog, verifies, and sets the mirror's sequences or AUTO_INCREMENT values."
        },
        footer = {"%nExample:", "  tailrace cutover -c tailrace.conf reports"})
public final class CutoverCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ConfigurationOption file = new ConfigurationOption();

    @Mixin
    private MirrorOptions options = new MirrorOptions();

    @Override
    public Integer call() {
        VerifyReport report = options.report(requireNonNull(spec).commandLine().getOut());
        List<SinkConfiguration> pipelines = options.pipelines(file.load());
        List<Verification.Result> results = new ArrayList<>();
        for (SinkConfiguration pipeline : pipelines) {
            try (OpenMirror mirror = options.open(pipeline)) {
                Position reached =
                        VerifyBar.during(progress -> new Cutover(mirror.mirrored(), progress).awaitEndOfSource());
                report.line(pipeline.label() + ": has reached " + reached);
                results.add(options.verify(mirror));
            }
        }
        options.requireMatches(results);
        for (int i = 0; i < pipelines.size(); i++) {
            report.print(pipelines.get(i).label(), results.get(i));
        }
        if (results.stream().anyMatch(Verification.Result::sawWrites)) {
            throw new TailraceException(
                    "The source's tables are still being written to. Stop their writers, and run this again.");
        } else if (!results.stream().allMatch(Verification.Result::isEqual)) {
            throw new TailraceException(
                    "The mirror is not proved equal. Run 'tailrace verify --repair', or name only the"
                            + " tables that can be compared, and run this again.");
        }
        for (int i = 0; i < pipelines.size(); i++) {
            setCounters(pipelines.get(i), results.get(i), report);
        }
        return ExitStatus.OK;
    }

    private void setCounters(SinkConfiguration pipeline, Verification.Result verified, VerifyReport report) {
        try (OpenMirror mirror = options.open(pipeline)) {
            VerifyBar.during(progress -> new Cutover(mirror.mirrored(), progress).setCounters(verified))
                    .forEach(counter ->
                            report.line(counter.table() + ": " + counter.column() + " goes on at " + counter.next()));
            report.line(pipeline.label() + ": ready for writes");
        }
    }
}
