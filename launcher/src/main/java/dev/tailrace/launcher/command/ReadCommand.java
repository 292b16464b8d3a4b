package dev.tailrace.launcher.command;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.engine.checkpoint.CheckpointStore;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.ChangeInput;
import dev.tailrace.engine.pipeline.ChangePipeline;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.pipeline.Pipeline;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.launcher.config.SinkTypes;
import dev.tailrace.launcher.process.ExitStatus;
import dev.tailrace.launcher.process.Supervisor;
import dev.tailrace.launcher.read.BinlogFiles;
import dev.tailrace.launcher.read.BinlogInput;
import dev.tailrace.launcher.read.ProgressBar;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "read",
        description = "Prints the changes in binlog or relay log files as JSON lines, with no server.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  tailrace read binlog.000007 binlog.000008.gz --schema schema.sql",
            "  tailrace read --follow --include 'shop.*' /var/lib/mysql/binlog.000009"
        })
public final class ReadCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "In order, plain or gzip; - is standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--schema", paramLabel = "DUMP.sql", description = "The tables as they were where the files begin.")
    private @Nullable Path schema;

    @Option(names = "--include", paramLabel = "DB.TABLE", description = "Only these tables; * is a wildcard.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "DB.TABLE", description = "Not these tables.")
    private List<String> exclude = new ArrayList<>();

    @Mixin
    private WindowOptions window = new WindowOptions();

    @Option(
            names = {"-f", "--follow"},
            description = "Wait for more at the end, and go on to the files that the server begins.")
    private boolean follow;

    @Option(names = "--original-sql", description = "Add the statement behind each row change, where it was logged.")
    private boolean originalSql;

    @Option(names = "--format", paramLabel = "NAME", description = "tailrace (the default), debezium or maxwell.")
    private String format = "tailrace";

    @Option(
            names = "--format-option",
            paramLabel = "KEY=VALUE",
            description = "An option of the format, such as decimals=string.")
    private Map<String, String> formatOptions = new HashMap<>();

    @Option(names = "--embed-json", description = "Print MySQL's JSON columns as JSON, not as strings.")
    private boolean embedJson;

    @Option(names = "--no-progress", description = "Draw no progress bar on the terminal.")
    private boolean noProgress;

    @Override
    public Integer call() {
        List<BinlogInput> inputs = new ArrayList<>();
        for (Path file : files) {
            inputs.add(new BinlogInput(file));
        }
        Map<String, String> options = new HashMap<>(formatOptions);
        options.put("format", format);
        if (embedJson) {
            options.put("embed-json", "true");
        }
        ChangeSink stdout = (ChangeSink) SinkTypes.create("stdout", options);
        try (ProgressBar progress = ProgressBar.over(inputs, !follow && !noProgress)) {
            ChangeInput origin = new BinlogFiles(inputs, selection(), window.over(inputs), follow, progress);
            Limits limits = Limits.patient(Limits.DEFAULT.maxBytesInFlight(), Limits.DEFAULT.reconnect());
            Pipeline pipeline = new ChangePipeline("read", origin, stdout, () -> CheckpointStore.NONE, limits);
            return new Supervisor(List.of(pipeline), (name, failure) -> {
                        progress.close();
                        ExitStatus.report(failure, new PrintWriter(System.err, true, Charset.defaultCharset()));
                    })
                    .run();
        }
    }

    private Selection selection() {
        if (schema != null && !Files.isReadable(schema)) {
            throw new ConfigurationException("Cannot read the schema file " + schema + ".");
        }
        return new Selection(
                // Someone who looks into a file expects to see all of it.
                include.isEmpty() ? TablePatterns.allExcept(exclude) : new TablePatterns(include, exclude),
                Selection.Statements.DELIVER,
                originalSql,
                schema,
                Sources.temporarySpillFolder());
    }
}
