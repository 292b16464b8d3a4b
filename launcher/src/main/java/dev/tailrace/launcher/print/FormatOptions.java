package dev.tailrace.launcher.print;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.launcher.config.SinkTypes;
import dev.tailrace.launcher.terminal.Terminal;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how read and tail print. */
public final class FormatOptions {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "text, sql, or the JSON formats tailrace, debezium and maxwell.")
    private @Nullable String format;

    @Option(
            names = "--format-option",
            paramLabel = "KEY=VALUE",
            description = "An option of a JSON format, such as decimals=string.")
    private Map<String, String> formatOptions = new HashMap<>();

    @Option(names = "--embed-json", description = "Print MySQL's JSON columns as JSON, not as strings.")
    private boolean embedJson;

    public ChangeSink sink(String defaultFormat) {
        String name = Objects.requireNonNullElse(format, defaultFormat).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "text" -> printing(new TextPrinter(Terminal.showsColour(), ZoneId.systemDefault()));
            case "sql" -> printing(new SqlPrinter());
            case "tailrace", "debezium", "maxwell" -> json(name);
            default ->
                throw new ConfigurationException(
                        "--format cannot be '" + format + "'. Valid formats: text, sql, tailrace, debezium, maxwell.");
        };
    }

    public boolean hasJsonOptions() {
        return embedJson || !formatOptions.isEmpty();
    }

    private ChangeSink printing(ChangePrinter printer) {
        if (hasJsonOptions()) {
            throw new ConfigurationException("--format-option and --embed-json are for the JSON formats only.");
        }
        return new PrintingSink(printer);
    }

    private ChangeSink json(String name) {
        Map<String, String> options = new HashMap<>(formatOptions);
        options.put("format", name);
        if (embedJson) {
            options.put("embed-json", "true");
        }
        return (ChangeSink) SinkTypes.create("stdout", options);
    }
}
