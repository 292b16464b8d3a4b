package dev.tailrace.json;

import dev.tailrace.domain.settings.Settings;
import dev.tailrace.domain.sink.Extras;
import dev.tailrace.json.debezium.DebeziumOptions;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a sink spells its events. Immutable. */
public final class JsonFormat {
    private static final String TOMBSTONES = "tombstones";

    /** The keys that a sink which writes JSON accepts besides its own. */
    public static final Set<String> KEYS;

    /** {@link #KEYS}, and those that only matter to a sink of {@link KeyedRecord}s. */
    public static final Set<String> RECORD_KEYS;

    public static final JsonFormat DEFAULT = defaultFor(null);

    static {
        Set<String> keys = new HashSet<>(Set.of("format"));
        for (Name name : Name.values()) {
            keys.addAll(name.options);
        }
        RECORD_KEYS = Set.copyOf(keys);
        keys.remove(TOMBSTONES);
        KEYS = Set.copyOf(keys);
    }

    private enum Name {
        TAILRACE("embed-json"),
        DEBEZIUM(
                "server-name",
                "schema-block",
                "decimals",
                "unsigned-bigint",
                "dates",
                "ddl",
                "truncates",
                "time-precision",
                "binary",
                "column-defaults",
                "transaction-metadata",
                "heartbeat-interval",
                TOMBSTONES),
        MAXWELL("embed-json", "ddl", "positions");

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        final List<String> options;

        Name(String... options) {
            this.options = List.of(options);
        }
    }

    private final Dialect dialect;

    private JsonFormat(Dialect dialect) {
        this.dialect = dialect;
    }

    static JsonFormat defaultFor(@Nullable String source) {
        return new JsonFormat(new TailraceDialect(false, source));
    }

    /** @param alsoTheSinks options that the sink reads too, and that may therefore be set with any format */
    public static JsonFormat from(Settings settings, String... alsoTheSinks) {
        Name name = settings.choice("format", Name.class).orElse(Name.TAILRACE);
        for (String key : settings.keys()) {
            boolean applies =
                    name.options.contains(key) || List.of(alsoTheSinks).contains(key);
            if (RECORD_KEYS.contains(key) && !key.equals("format") && !applies) {
                throw settings.invalid(
                        key,
                        "does not apply to format = " + name.name().toLowerCase(Locale.ROOT) + ", whose options are "
                                + String.join(", ", name.options));
            }
        }
        String source = settings.source().orElse(null);
        return new JsonFormat(
                switch (name) {
                    case TAILRACE ->
                        new TailraceDialect(settings.flag("embed-json").orElse(false), source);
                    case DEBEZIUM ->
                        new DebeziumDialect(
                                DebeziumOptions.from(settings),
                                settings.flag("schema-block").orElse(false),
                                settings.flag(TOMBSTONES).orElse(true));
                    case MAXWELL ->
                        new MaxwellDialect(
                                settings.flag("embed-json").orElse(true),
                                settings.flag("ddl").orElse(false),
                                settings.flag("positions").orElse(false),
                                source);
                });
    }

    /** Whether it writes the markers around a table's copy. If so, a sink should ask for them. */
    public boolean hasSnapshotMarkers() {
        return dialect.hasSnapshotMarkers();
    }

    /** What a sink should ask for besides. */
    public Extras extras() {
        return dialect.extras();
    }

    /** A writer has a buffer and remembers the tables it has met, so keep it rather than making one for each batch. */
    public EventWriter newWriter(OutputStream destination) {
        JsonOutput out = new JsonOutput(destination);
        return new EventWriter(out, dialect.values(out), dialect.splitsKeyChanges());
    }

    /** Like a writer, it is worth keeping. */
    public RecordEncoder newRecordEncoder() {
        return new RecordEncoder(dialect);
    }
}
