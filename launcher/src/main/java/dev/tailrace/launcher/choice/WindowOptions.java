package dev.tailrace.launcher.choice;

import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.GtidPosition;
import dev.tailrace.domain.settings.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose transactions. */
final class WindowOptions {
    private static final Pattern AGO = Pattern.compile("(?:\\s*\\d{1,6}\\s*[smhdw]){1,5}", Pattern.CASE_INSENSITIVE);
    private static final Pattern AGO_PART = Pattern.compile("(\\d+)\\s*([a-z])");
    private static final Map<String, Integer> UNIT_SECONDS =
            Map.of("s", 1, "m", 60, "h", 3600, "d", 86_400, "w", 604_800);

    @Option(names = "--since", paramLabel = "AGO", description = "From this long ago: 30s, 10m, 1h30m, 2d.")
    private @Nullable String since;

    @Option(names = "--start-time", paramLabel = "TIME", description = "From this commit time: 2027-01-01T00:00:00Z.")
    private @Nullable String startTime;

    @Option(names = "--stop-time", paramLabel = "TIME", description = "Before this commit time.")
    private @Nullable String stopTime;

    @Option(
            names = "--start-position",
            paramLabel = "[FILE:]OFFSET",
            description = "From this position; in the first file unless one is named.")
    private @Nullable String startPosition;

    @Option(
            names = "--stop-position",
            paramLabel = "[FILE:]OFFSET",
            description = "Before this position; in the last file unless one is named.")
    private @Nullable String stopPosition;

    @Option(names = "--transaction", paramLabel = "GTID", description = "Only this transaction. Repeat it for several.")
    private List<String> transactions = new ArrayList<>();

    @Option(
            names = "--include-gtids",
            paramLabel = "GTIDS",
            description = "Only this MySQL GTID set, or up to this MariaDB position.")
    private @Nullable String includeGtids;

    @Option(
            names = "--exclude-gtids",
            paramLabel = "GTIDS",
            description = "Not this MySQL GTID set, or only after this MariaDB position.")
    private @Nullable String excludeGtids;

    /** @param files the names of those to read, or none for a server */
    TransactionWindow over(List<String> files) {
        if (since != null && startTime != null) {
            throw new ConfigurationException("--since and --start-time both say when to start. Remove one of them.");
        }
        TransactionWindow window = new TransactionWindow(files);
        apply("--since", since, text -> window.startAt(ago(text)));
        apply("--start-time", startTime, text -> window.startAt(Times.parse(text)));
        apply("--stop-time", stopTime, text -> window.stopAt(Times.parse(text)));
        apply("--start-position", startPosition, window::startAt);
        apply("--stop-position", stopPosition, window::stopAt);
        apply("--include-gtids", includeGtids, text -> window.include(GtidPosition.parse(text)));
        apply("--exclude-gtids", excludeGtids, text -> window.exclude(GtidPosition.parse(text)));
        for (String id : transactions) {
            apply("--transaction", id, window::name);
        }
        return window;
    }

    /** In whole seconds, as commit times are. */
    private static Instant ago(String text) {
        if (!AGO.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a length of time, such as 30s, 10m, 1h30m or 2d."
                    + " For a time of day, use --start-time.");
        }
        long second = Instant.now().getEpochSecond();
        for (Matcher part = AGO_PART.matcher(text.toLowerCase(Locale.ROOT)); part.find(); ) {
            second -= Long.parseLong(part.group(1)) * requireNonNull(UNIT_SECONDS.get(part.group(2)));
        }
        return Instant.ofEpochSecond(second);
    }

    private static void apply(String flag, @Nullable String text, Consumer<String> action) {
        try {
            if (text != null) {
                action.accept(text);
            }
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(flag + ": " + e.getMessage(), e);
        }
    }
}
