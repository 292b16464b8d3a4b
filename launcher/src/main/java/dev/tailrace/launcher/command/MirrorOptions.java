package dev.tailrace.launcher.command;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.verify.Findings;
import dev.tailrace.engine.verify.TableReport;
import dev.tailrace.engine.verify.Verification;
import dev.tailrace.launcher.config.Configuration;
import dev.tailrace.launcher.config.SinkConfiguration;
import dev.tailrace.launcher.verify.OpenMirror;
import dev.tailrace.launcher.verify.VerifyBar;
import dev.tailrace.launcher.verify.VerifyReport;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code verify} and {@code cutover} take alike. */
final class MirrorOptions {
    @Parameters(
            index = "0",
            paramLabel = "SINK",
            description = "The mirror's name in the configuration, or SINK@SOURCE.")
    private String sink = "";

    @Parameters(
            index = "1..*",
            paramLabel = "TABLES",
            description = "Patterns as in 'include'. Without any, all of the sink's tables.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "COUNT",
            description = "How many of a table's rows to list, up to 1000. Default: 20.")
    private int rows = 20;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "How long to wait for a mirror that makes no progress. Default: 15.")
    private int patience = 15;

    @Option(
            names = "--temp-dir",
            paramLabel = "FOLDER",
            description = "Where the rows' checksums wait. Default: the JVM's temporary folder.")
    private Path temporaryFolder = Sources.temporarySpillFolder();

    /** One for each of the sink's sources. */
    List<SinkConfiguration> pipelines(Configuration configuration) {
        TablePatterns.check(tables);
        if (rows < 0 || rows > Findings.MOST_SHOWN) {
            throw new ConfigurationException("--rows must be from 0 to " + Findings.MOST_SHOWN + ".");
        } else if (patience < 0) {
            throw new ConfigurationException("--patience cannot be negative.");
        } else if (!Files.isDirectory(temporaryFolder) || !Files.isWritable(temporaryFolder)) {
            throw new ConfigurationException(
                    temporaryFolder + " is no folder that this user can write. Name one with --temp-dir.");
        }
        return configuration.sinks(sink);
    }

    OpenMirror open(SinkConfiguration pipeline) {
        return OpenMirror.of(pipeline, temporaryFolder, Duration.ofSeconds(patience));
    }

    Verification.Result verify(OpenMirror mirror) {
        return VerifyBar.during(
                progress -> new Verification(mirror.mirrored(), progress).run(TablePatterns.ofRequest(tables)));
    }

    VerifyReport report(PrintWriter out) {
        return new VerifyReport(out, rows);
    }

    /** A mistyped name, or a missing grant, must not pass for an equal mirror. */
    void requireMatches(List<Verification.Result> results) {
        List<TableName> compared = results.stream()
                .flatMap(result -> result.tables().stream())
                .map(TableReport::name)
                .toList();
        for (String pattern : tables) {
            if (compared.stream().noneMatch(TablePatterns.ofRequest(List.of(pattern))::admits)) {
                throw new ConfigurationException(
                        pattern + " matches no table that the sink admits and the account may SELECT."
                                + " Correct the name, the sink's 'include' or the grant.");
            }
        }
        if (compared.isEmpty()) {
            throw new TailraceException("There is nothing to compare: the source has no table that the sink admits and"
                    + " the account may SELECT. Correct the sink's 'include' or the grant.");
        }
    }
}
