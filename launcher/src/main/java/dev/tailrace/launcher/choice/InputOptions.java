package dev.tailrace.launcher.choice;

import dev.tailrace.launcher.login.ServerOptions;
import dev.tailrace.launcher.read.BinlogInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags that say what to read: binlog files, or else a server. */
public final class InputOptions {
    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Binlog files in order, plain or gzip; - is standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--schema", paramLabel = "DUMP.sql", description = "The tables as they were where the files begin.")
    private @Nullable Path schema;

    @Option(
            names = "--current-schema",
            paramLabel = "DUMP.sql",
            description = "The tables at a later time that the files reach, dumped with --master-data=2.")
    private @Nullable Path currentSchema;

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Option(names = "--no-progress", description = "Draw no progress bar on the terminal.")
    private boolean noProgress;

    public boolean hasFiles() {
        return !files.isEmpty();
    }

    /** It may prompt for a password. */
    public Input resolve() {
        List<BinlogInput> inputs = new ArrayList<>();
        for (Path file : files) {
            inputs.add(new BinlogInput(file));
        }
        return new Input(
                inputs,
                inputs.isEmpty() || server.isGiven() ? server.resolve() : null,
                schema,
                currentSchema,
                server.isConfiguration(),
                !noProgress);
    }
}
