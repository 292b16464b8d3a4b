package dev.tailrace.connect.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.checkpoint.TopicAccess;
import dev.tailrace.connect.record.Messages;
import dev.tailrace.connect.record.RecordOptions;
import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.settings.Address;
import dev.tailrace.domain.source.CertificateFingerprint;
import dev.tailrace.domain.source.Login;
import dev.tailrace.domain.source.Selection;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.ServerSettings;
import dev.tailrace.domain.source.SnapshotOptions;
import dev.tailrace.domain.source.SourceSettings;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.source.TlsSettings;
import dev.tailrace.domain.table.MatchCase;
import dev.tailrace.engine.filter.TablePatterns;
import dev.tailrace.engine.pipeline.Sources;
import dev.tailrace.engine.rules.Rules;
import dev.tailrace.json.debezium.DebeziumOptions;
import dev.tailrace.migration.debezium.DebeziumOffset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.jspecify.annotations.Nullable;

/** A connector's configuration, in the engine's terms. */
public final class ConnectorSettings {

    private final DebeziumSettings debezium;
    private final AbstractConfig config;
    private final Map<String, String> properties;
    private final String name;

    public ConnectorSettings(Map<String, String> given) {
        debezium = new DebeziumSettings(given);
        // A provider's values can have changed since they were validated.
        debezium.check((key, problem) -> {
            throw new ConfigurationException(key + ": " + problem);
        });
        properties = debezium.properties();
        config = new AbstractConfig(Keys.definition(), properties, false);
        name = requireNonNull(properties.get("name"));
    }

    static Optional<Address> address(String text) {
        return Address.parse(text, SourceSettings.PORT);
    }

    public String name() {
        return name;
    }

    public String topicPrefix() {
        return config.getString(Keys.TOPIC_PREFIX);
    }

    public ServerGroup servers() {
        long serverId = Objects.requireNonNullElseGet(config.getLong(Keys.SERVER_ID), ServerSettings::randomServerId);
        List<ServerSettings> members = config.getList(Keys.HOSTS).stream()
                .map(host -> address(host).orElseThrow())
                .map(address -> new ServerSettings(
                        address.host(),
                        address.port(),
                        login(),
                        tls(),
                        serverId,
                        duration(Keys.CONNECT_TIMEOUT),
                        duration(Keys.HEARTBEAT),
                        duration(Keys.READ_TIMEOUT)))
                .toList();
        return new ServerGroup(members, duration(Keys.CATCH_UP_TIMEOUT));
    }

    public Selection selection() {
        return new Selection(
                new TablePatterns(list(Keys.INCLUDE), list(Keys.EXCLUDE), choice(Keys.MATCH_CASE, MatchCase.class)),
                choice(Keys.STATEMENTS, Selection.Statements.class),
                config.getBoolean(Keys.ORIGINAL_SQL),
                path(Keys.SCHEMA),
                Sources.temporarySpillFolder(),
                new SnapshotOptions(
                                config.getInt(Keys.SNAPSHOT_THREADS),
                                config.getLong(Keys.SNAPSHOT_ROWS_PER_SECOND),
                                config.getLong(Keys.SNAPSHOT_BYTES_PER_SECOND),
                                config.getBoolean(Keys.SNAPSHOT_WHEN_STALE),
                                false)
                        .startingOver(config.getBoolean(Keys.SNAPSHOT_WHEN_PURGED)));
    }

    public Rules rules() {
        return rules(properties, ConnectorSettings::refuse);
    }

    private static void refuse(String key, String problem) {
        throw new ConfigurationException(key + ": " + problem);
    }

    static Rules rules(Map<String, String> properties, BiConsumer<String, String> refusal) {
        String key = properties.get(Keys.HASH_KEY);
        return new Rules(RuleKeys.read(properties, refusal), key == null ? null : key.getBytes(UTF_8), true);
    }

    /**
     * For a task without a checkpoint.
     *
     * @param offsets what Connect holds under this connector's name for a partition, or null
     */
    public Start start(Function<Map<String, String>, @Nullable Map<String, ?>> offsets) {
        debezium.logDifferences();
        String start = config.getString(Keys.START);
        return start != null
                ? Start.parse(start)
                : debezium.start(offsets.apply(DebeziumOffset.partition(topicPrefix())));
    }

    public Messages messages() {
        Converters converters = new Converters(properties);
        converters.check(ConnectorSettings::refuse);
        return new Messages(new RecordOptions(
                format(),
                config.getBoolean(Keys.TOMBSTONES),
                new RecordOptions.Naming(
                        config.getBoolean(Keys.AVRO_SCHEMA_NAMES),
                        config.getBoolean(Keys.AVRO_FIELD_NAMES),
                        config.getBoolean(Keys.ESCAPE_TOPIC_NAMES)),
                choice(Keys.PARTIAL_IMAGES, RecordOptions.PartialImages.class),
                converters.keys(),
                converters.values()));
    }

    private DebeziumOptions format() {
        boolean ddl = config.getBoolean(Keys.DDL);
        return new DebeziumOptions(
                topicPrefix(),
                choice(Keys.DECIMALS, DebeziumOptions.Decimals.class),
                choice(Keys.UNSIGNED_BIGINT, DebeziumOptions.UnsignedBigint.class),
                choice(Keys.DATES, DebeziumOptions.Dates.class),
                ddl,
                Objects.requireNonNullElse(config.getBoolean(Keys.TRUNCATES), !ddl),
                choice(Keys.TIME_PRECISION, DebeziumOptions.TimePrecision.class),
                choice(Keys.BINARY, DebeziumOptions.Binary.class),
                config.getBoolean(Keys.COLUMN_DEFAULTS),
                config.getBoolean(Keys.TRANSACTION_METADATA),
                duration(Keys.HEARTBEAT_INTERVAL));
    }

    public boolean hasTransforms() {
        return !new Converters(properties).transforms().isEmpty();
    }

    public TopicAccess checkpoint() {
        String topic =
                Objects.requireNonNullElse(config.getString(Keys.CHECKPOINT_TOPIC), "__tailrace." + topicPrefix());
        Map<String, Object> clients = new HashMap<>(config.originalsWithPrefix(Keys.CHECKPOINT_CLIENTS));
        clients.values().removeIf(Objects::isNull);
        return new TopicAccess(topic, name, clients);
    }

    private Login login() {
        return new Login(
                config.getString(Keys.USER),
                // Kafka's parser trims a password, whose spaces are part of it.
                Objects.toString(config.originals().get(Keys.USER_PASSWORD), ""),
                path(Keys.SERVER_PUBLIC_KEY),
                config.getBoolean(Keys.FETCH_SERVER_PUBLIC_KEY));
    }

    private TlsSettings tls() {
        TlsSettings tls = new TlsSettings(
                choice(Keys.TLS_MODE, TlsSettings.Mode.class),
                path(Keys.TLS_CA),
                path(Keys.TLS_CA_FOLDER),
                path(Keys.TLS_CERTIFICATE),
                path(Keys.TLS_KEY),
                config.getList(Keys.TLS_CIPHERS),
                config.getList(Keys.TLS_VERSIONS),
                list(Keys.TLS_FINGERPRINT).stream()
                        .map(text -> CertificateFingerprint.parse(text).orElseThrow())
                        .toList());
        // A provider's values can have changed since they were validated.
        SourceSettings.checkFingerprints(tls, (key, problem) -> refuse("source.tls." + key, "It " + problem + "."));
        return tls;
    }

    private List<String> list(String key) {
        return Objects.requireNonNullElse(config.getList(key), List.of());
    }

    private Duration duration(String key) {
        return Duration.ofMillis(config.getInt(key));
    }

    private @Nullable Path path(String key) {
        String text = config.getString(key);
        return text == null ? null : Path.of(text);
    }

    private <E extends Enum<E>> E choice(String key, Class<E> choices) {
        return constant(choices, config.getString(key));
    }

    static <E extends Enum<E>> E constant(Class<E> choices, String word) {
        return Enum.valueOf(choices, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
