package dev.tailrace.launcher.print;

import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.launcher.config.SinkTypes;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how read and tail print. */
public final class FormatOptions {
    @Option(names = "--format", paramLabel = "NAME", description = "tailrace, debezium or maxwell, which are JSON.")
    private @Nullable String format;

    @Option(
            names = "--format-option",
            paramLabel = "KEY=VALUE",
            description = "An option of a JSON format, such as decimals=string.")
    private Map<String, String> formatOptions = new HashMap<>();

    @Option(names = "--embed-json", description = "Print MySQL's JSON columns as JSON, not as strings.")
    private boolean embedJson;

    /** A format that is not JSON is a {@link ChangePrinter}, and a case here. */
    public ChangeSink sink(String defaultFormat) {
        String name = Objects.requireNonNullElse(format, defaultFormat).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "sql" -> new PrintingSink(new SqlPrinter());
default -> json(name);
        };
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
