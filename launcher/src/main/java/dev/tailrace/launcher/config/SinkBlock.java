package dev.tailrace.launcher.config;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.GtidSink;
import dev.tailrace.domain.sink.Sink;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.domain.table.TableFilter;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.domain.table.WantedTables;
import dev.tailrace.engine.filter.FilterUnion;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.Limits;
import dev.tailrace.engine.rules.RuleSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads one sink's block: the keys that all sinks have here, and the rest through the sink's provider. */
final class SinkBlock {
    /** The keys of every sink of changes. */
    static final Set<String> CHANGE_KEYS = Set.of(
            "include",
            "exclude",
            "match-case",
            RuleSettings.RULES,
            RuleSettings.HASH_KEY,
            "start",
            "statements",
            "original-sql",
            "schema",
            "snapshot-threads",
            "snapshot-rows-per-second",
            "snapshot-bytes-per-second",
            "snapshot-when-stale",
            "snapshot-when-purged",
            "max-bytes-in-flight",
            "ack-timeout",
            "stop-timeout",
            "retry");

    private static final String START_FORMS =
            "latest, earliest, snapshot, { gtid = \"...\" }, { file = \"...\", offset = 4 }"
                    + " or { time = \"2027-01-01T00:00:00Z\" }";

    private final Binding binding;
    private final HoconSettings block;

    SinkBlock(Binding binding, HoconSettings block) {
        this.binding = binding;
        this.block = block;
    }

    SinkConfiguration read(SourceConfiguration source, int index) {
        ServerGroup servers = source.servers(index);
        Sink sink = binding.newSink(CHANGE_KEYS);
        if (sink instanceof ChangeSink changes) {
            return new SinkConfiguration.Changes(
                    binding,
                    block.requiredText("type"),
                    changes,
                    servers,
                    selection(tables(changes), snapshots(changes)),
                    RuleSettings.read(block, block.defaultsBehind(RuleSettings.RULES), changes),
                    start(changes),
                    limits(source, changes));
        }
        for (String key : block.keys()) {
            if (CHANGE_KEYS.contains(key)) {
                throw block.invalid(key, "does not apply to a sink that gets only GTIDs. Remove it");
            }
        }
        if (servers.failsOver()) {
            throw block.invalid(
                    "type",
                    "speaks for one server, so it cannot fail over among " + source.path() + ".hosts."
                            + " Run it beside each server, with " + source.path() + ".host");
        }
        return new SinkConfiguration.Gtids(
                binding,
                block.requiredText("type"),
                (GtidSink) sink,
                servers.members().get(0),
                source.reconnect());
    }

    private TableFilter tables(ChangeSink sink) {
        Optional<TableFilter> own = sink.tables();
        if (own.isPresent()) {
            for (String key : List.of("include", "exclude", "match-case")) {
                if (block.isGiven(key)) {
                    throw block.invalid(key, "does not apply, because this sink's own keys name its tables. Remove it");
                }
            }
            return own.get();
        }
        return sink.addedTables().map(this::withIncluded).orElseGet(this::included);
    }

    private TableFilter withIncluded(TableFilter added) {
        if (!block.isGiven("include") && !block.isGiven("exclude")) {
            return added;
        }
        TableFilter included = included();
        for (WantedTables wanted : added.wanted()) {
            TableName name = wanted.exactName();
            if (name != null
                    && included.excluded().stream()
                            .anyMatch(entry -> entry.matcher().admits(name))) {
                throw block.invalid(
                        "exclude", "covers " + name + ", which " + added.key() + " names. Remove one of the two");
            }
        }
        return new FilterUnion(added, included);
    }

    private TableFilter included() {
        if (block.texts("include").filter(List::isEmpty).isPresent()) {
            throw block.invalid("include", "is empty. Name some tables, or remove it to get them all");
        }
        List<String> include = patterns("include");
        List<String> exclude = patterns("exclude");
        MatchCase matchCase = block.choice("match-case", MatchCase.class).orElse(MatchCase.FALSE);
        try {
            return new TablePatterns(include, exclude, matchCase);
        } catch (ConfigurationException e) {
            throw block.invalid("exclude", "is wrong. " + e.getMessage());
        }
    }

    private Function<Path, Selection> selection(TableFilter tables, SnapshotOptions snapshots) {
        Selection.Statements statements =
                block.choice("statements", Selection.Statements.class).orElse(Selection.Statements.STOP);
        boolean originalSql = block.flag("original-sql").orElse(false);
        Path schema = block.path("schema").orElse(null);
        if (schema != null && !Files.isReadable(schema)) {
            throw block.invalid("schema", "names " + schema + ", which cannot be read");
        }
        return spillFolder -> new Selection(tables, statements, originalSql, schema, spillFolder, snapshots);
    }

    private SnapshotOptions snapshots(ChangeSink sink) {
        boolean mirror = sink.mirror().isPresent();
        if (mirror && block.isGiven("snapshot-when-stale")) {
            throw block.invalid(
                    "snapshot-when-stale",
                    "does not apply, because a mirror always copies such tables again. Remove it");
        }
        long bytes = block.bytes("snapshot-bytes-per-second").orElse(SnapshotOptions.UNLIMITED);
        if (bytes < 1 << 10) {
            throw block.invalid("snapshot-bytes-per-second", "must be at least 1 KiB. Remove it for no limit");
        }
        return new SnapshotOptions(
                        block.integer("snapshot-threads", 1, SnapshotOptions.MAX_THREADS)
                                .map(Long::intValue)
                                .orElse(SnapshotOptions.DEFAULT.threads()),
                        block.integer("snapshot-rows-per-second", 1, Integer.MAX_VALUE)
                                .orElse(SnapshotOptions.UNLIMITED),
                        bytes,
                        block.flag("snapshot-when-stale").orElse(false),
                        mirror)
                .startingOver(block.flag("snapshot-when-purged").orElse(false));
    }

    private List<String> patterns(String key) {
        List<String> patterns = block.texts(key).orElse(List.of());
        try {
            TablePatterns.check(patterns);
        } catch (ConfigurationException e) {
            throw block.invalid(key, "is wrong. " + e.getMessage());
        }
        return patterns;
    }

    private Start start(ChangeSink sink) {
        if (block.isBlock("start")) {
            Settings start = block.block("start", Set.of("gtid", "file", "offset", "within", "time", "snapshot"));
            return start.flag("snapshot").orElse(false) ? startAt(start).withSnapshot() : startAt(start);
        }
        try {
            return Start.of(block.text("start").orElse(sink.startsWithSnapshot() ? "snapshot" : "latest"), null);
        } catch (IllegalArgumentException e) {
            throw block.invalid("start", "must be " + START_FORMS);
        }
    }

    private Start startAt(Settings start) {
        Optional<String> gtids = start.text("gtid");
        Optional<String> time = start.text("time");
        Optional<String> file = start.text("file");
        Optional<Long> offset = start.integer("offset", FilePosition.FIRST_EVENT, Long.MAX_VALUE);
        Optional<Long> within = start.integer("within", FilePosition.FIRST_EVENT, Long.MAX_VALUE);
        long offsets = Stream.concat(offset.stream(), within.stream()).count();
        int forms = (gtids.isPresent() ? 1 : 0) + (time.isPresent() ? 1 : 0) + (file.isPresent() ? 1 : 0);
        if (forms != 1 || offsets > (file.isPresent() ? 1 : 0)) {
            throw block.invalid("start", "must be one of " + START_FORMS);
        }
        if (time.isEmpty() && block.hasSeveralSources()) {
            throw block.invalid(
                    "start",
                    "names a place in one server's log, and the sink has several sources. Remove it, and give each"
                            + " its own with 'tailrace checkpoint set'");
        }
        if (within.isPresent()) {
            return new Start.Within(new FilePosition(file.orElseThrow(), within.get()));
        }
        if (file.isPresent()) {
            return new Start.AtOffset(new FilePosition(file.get(), offset.orElse(FilePosition.FIRST_EVENT)));
        }
        String kind = gtids.isPresent() ? "gtid" : "time";
        try {
            return Start.of(kind, start.requiredText(kind));
        } catch (IllegalArgumentException e) {
            throw start.invalid(kind, "is wrong. " + e.getMessage());
        }
    }

    private Limits limits(SourceConfiguration source, ChangeSink sink) {
        long maxBytes = block.bytes("max-bytes-in-flight")
                .orElse(sink.preferredBytesInFlight().orElse(Limits.DEFAULT.maxBytesInFlight()));
        if (maxBytes < 64 << 10 || maxBytes > 1 << 30) {
            throw block.invalid("max-bytes-in-flight", "must be from 64 KiB to 1 GiB");
        }
        return new Limits(
                maxBytes,
                block.positiveDuration("ack-timeout", Limits.DEFAULT.ackTimeout()),
                block.positiveDuration("stop-timeout", Limits.DEFAULT.stopTimeout()),
                RetryBlock.read(block, "retry", Limits.DEFAULT.retry()),
                source.reconnect());
    }
}
