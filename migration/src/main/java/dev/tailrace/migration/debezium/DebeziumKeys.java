package dev.tailrace.migration.debezium;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.migration.KafkaKeys;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.SourceKeys;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.TableSet;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the keys of Debezium's connector mean, for the import command and for our own connector alike. The keys of Kafka
 * Connect, such as converters and transforms, are left unread.
 */
public final class DebeziumKeys {
    public static final String HOST = "database.hostname";

    private static final Map<String, Boolean> ADJUSTMENTS = Map.of("none", false, "avro", true);

    final OldSettings old;
    final Translation to = new Translation();
    final TableSet tables;
    final String prefixKey;
    private final SnapshotKeys snapshots;
    private final Optional<Boolean> avroFieldNames;
    private final Optional<Boolean> avroSchemaNames;

    /** Debezium's defaults count in place of ours only if the keys name the server as Debezium's do. */
    public DebeziumKeys(Map<String, String> given) {
        old = new OldSettings(given, to);
        boolean withDefaults = old.has(HOST);
        SourceKeys.translate(old, "database.", "hostname", to);
        TlsKeys.translate(old, to, withDefaults);
        prefixKey = old.spelling("topic.prefix", "database.server.name");
        old.value(prefixKey, "TOPIC_PREFIX")
                .ifPresent(prefix -> to.sink("server-name", prefix, "From " + prefixKey + "."));
        tables = new TableLists(old, to).translate();
        new ColumnLists(old, to, tables).translate();
        snapshots = new SnapshotKeys(old, to, tables);
        FormatKeys.translate(old, to, withDefaults);
        Optional<Boolean> sanitize = old.flag("sanitize.field.names");
        avroFieldNames = old.choice("field.name.adjustment.mode", ADJUSTMENTS).or(() -> sanitize);
        // Debezium 2.0 changed this default, and the key for the prefix.
        avroSchemaNames = old.choice("schema.name.adjustment.mode", ADJUSTMENTS)
                .or(() -> withDefaults ? Optional.of(!prefixKey.equals("topic.prefix")) : Optional.empty());
    }

    /**
     * For our connector. It has keys of its own for names, and the brokers and producer
     * settings are for its checkpoint. Call it once.
     */
    public Translation forConnector() {
        avroFieldNames.ifPresent(on -> to.sink("avro-field-names", on, ""));
        avroSchemaNames.ifPresent(on -> to.sink("avro-schema-names", on, ""));
        if (old.has(HOST)) {
            columnDefaults();
            to.sink("escape-topic-names", false, "");
        }
        historyBrokers(false);
        Map.of(
                        "topic.delimiter", ".",
                        "topic.transaction", "transaction",
                        "topic.heartbeat.prefix", "__debezium-heartbeat",
                        "topic.heartbeat.name", "",
                        "heartbeat.topics.prefix", "__debezium-heartbeat",
                        "transaction.topic", "")
                .forEach((key, usual) -> {
                    if (old.differs(key, usual)) {
                        to.missing(key, "Topics have Debezium's usual names. A RegexRouter transform can rename them.");
                    }
                });
        OtherKeys.judge(old, to);
        return to;
    }

    /** Whether {@link #forConnector} has dealt with it as one of Debezium's. */
    public boolean knows(String key) {
        return old.hasRead(key);
    }

    /** @throws ConfigurationException if the keys need an offset and there is none */
    public Start start(@Nullable DebeziumOffset offset) {
        return offset == null && !old.has(HOST) && !old.has(SnapshotKeys.MODE)
                ? new Start.Latest()
                : snapshots.start(offset);
    }

    /** A key's schema is part of its bytes, which choose its partition. */
    void columnDefaults() {
        to.sink("column-defaults", true, "Debezium's schemas always have them.");
    }

    boolean adjustsFieldNames() {
        return avroFieldNames.orElse(false);
    }

    boolean adjustsSchemaNames() {
        return avroSchemaNames.orElse(false);
    }

    /** A connector's settings name no brokers but those of its schema history, which are nearly always the same. */
    void historyBrokers(boolean required) {
        String brokers = old.spelling(
                "schema.history.internal.kafka.bootstrap.servers", "database.history.kafka.bootstrap.servers");
        if (required || old.text(brokers).isPresent()) {
            KafkaKeys.brokers(old, brokers, to);
        }
        KafkaKeys.carry(old, "database.history.producer.", KafkaKeys.ACCESS, to);
        KafkaKeys.carry(old, "schema.history.internal.producer.", KafkaKeys.ACCESS, to);
    }
}
