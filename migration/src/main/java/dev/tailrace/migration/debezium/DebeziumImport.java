package dev.tailrace.migration.debezium;

import static dev.tailrace.migration.debezium.ServerProperties.SINK;
import static dev.tailrace.migration.debezium.Transforms.USE_CONNECTOR;

import dev.tailrace.migration.KafkaKeys;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sink that takes the place of Debezium and of what it ran in: Kafka Connect, or Debezium Server. */
public final class DebeziumImport {
    private static final String JSON = "(org\\.apache\\.kafka\\.connect\\.json\\.)?Json(Converter)?";
    private static final String AS_IS = ".*\\b(String|ByteArray|BinaryData|ByteBuffer)Converter|simplestring|binary";

    /** Those of Kafka Connect itself, and of the transforms and converters that have been judged. */
    private static final String CONNECTS_OWN = "name|tasks\\.max.*|errors\\..*|config\\..*|exactly\\.once\\..*"
            + "|transaction\\.boundary.*|offsets\\.storage\\.topic|(consumer|admin)\\.override\\..*|predicates.*"
            + "|transforms\\..*|((key|value|header)\\.)?converter.*|.*\\.plugin\\.version|topic\\.creation\\.enable";

    private final boolean server;
    private final DebeziumKeys keys;
    private final OldSettings old;
    private final Translation to;

    /** @param given a connector's keys, or Debezium Server's */
    public DebeziumImport(Map<String, String> given) {
        server = ServerProperties.isOne(given);
        keys = new DebeziumKeys(server ? ServerProperties.asConnector(given) : given);
        old = keys.old;
        to = keys.to;
    }

    /** Empty if the settings lack it, or have a placeholder for it. */
    public Optional<String> topicPrefix() {
        return old.value(keys.prefixKey, "").filter(String.class::isInstance).map(Object::toString);
    }

    public Optional<String> connectorName() {
        return old.text("name");
    }

    /** Call it once. */
    public Translation translate(@Nullable DebeziumOffset offset) {
        if (!old.text("connector.class").orElse("").matches("(io\\.debezium\\..*\\.)?(MySql|MariaDb)(Connector)?")) {
            to.fault("connector.class", "It must name Debezium's MySqlConnector or MariaDbConnector.");
        }
        Stream.of(DebeziumKeys.HOST, "database.user")
                .filter(key -> old.text(key).isEmpty())
                .forEach(key -> to.fault(key, "It is required."));
        // Topics are worked out from it.
        if (old.text(keys.prefixKey).isEmpty()) {
            to.fault(keys.prefixKey, "It is required.");
        }
        old.literal(keys.prefixKey).ifPresent(prefix -> KafkaKeys.checkTopic(keys.prefixKey, prefix, to));
        to.sink("format", "debezium", "");
        String sink = server
                ? old.choice(SINK + "type", Map.of("kafka", "kafka", "http", "http"))
                        .orElse("")
                : "kafka";
        if (server && old.text(SINK + "type").isEmpty()) {
            to.fault(SINK + "type", "It is required.");
        }
        to.sink("type", sink, "");
        if (sink.equals("http")) {
            http();
        } else {
            kafka();
        }
        start(offset);
        OtherKeys.judge(old, to);
        old.take(CONNECTS_OWN + "|" + Pattern.quote(SINK) + ".*").forEach(to::unneeded);
        // A line without a value could be the rest of a password.
        old.takeGiven(".*").forEach(key -> to.missing(key, "This key has no counterpart."));
        return to;
    }

    private void start(@Nullable DebeziumOffset offset) {
        String origin = offset == null
                ? "From snapshot.mode, since no --offset was given. To go on where Debezium stopped, import with that."
                : "Debezium's offset. If that lies inside a transaction, all of the transaction is delivered."
                        + (offset.inFirstSnapshot() ? " A snapshot that was under way is taken again." : "");
        old.attempt(SnapshotKeys.MODE, () -> to.sink("start", keys.start(offset), origin));
        if (offset != null && offset.inRequestedSnapshot()) {
            to.missing(
                    "--offset",
                    "Debezium had not finished the snapshot that a signal asked for. Once the sink runs,"
                            + " copy those tables with 'tailrace snapshot'.");
        }
    }

    private void kafka() {
        if (server) {
            KafkaKeys.brokers(old, SINK + "kafka.producer.bootstrap.servers", to);
            KafkaKeys.producer(old, SINK + "kafka.producer.", to);
        } else {
            keys.historyBrokers(true);
            if (old.text("producer.override.bootstrap.servers").isPresent()) {
                KafkaKeys.brokers(old, "producer.override.bootstrap.servers", to);
            }
            KafkaKeys.producer(old, "producer.override.", to);
            newTopics();
        }
        TopicRoutes routes = new TopicRoutes(old, to, topicPrefix().orElse("prefix"));
        boolean outbox = new Transforms(old, to, keys.tables, routes).translate();
        old.attempt("transforms", () -> routes.write(keys.tables));
        if (outbox) {
            outboxConverters();
        } else {
            envelopeConverters(List.of("key", "value"));
        }
    }

    private void newTopics() {
        String prefix = "topic.creation.default.";
        // Under -1 the brokers choose.
        Map.of("partitions", "partitions", "replication.factor", "replication-factor")
                .forEach((key, ours) -> old.number(prefix + key, -1, Short.MAX_VALUE)
                        .filter(count -> count > 0)
                        .ifPresent(count -> to.sink("new-topics." + ours, count, "")));
        for (String key : old.takeGiven(Pattern.quote(prefix) + "[a-z]+(\\.[a-z]+)*")) {
            old.literal(key)
                    .ifPresent(value -> to.sink("new-topics.config." + key.substring(prefix.length()), value, ""));
        }
        old.take("topic\\.creation\\.(?!enable).*")
                .forEach(key -> to.missing(key, "All new topics get the same settings. Create the others yourself."));
    }

    private void http() {
        String prefix = SINK + "http.";
        // A URL often has a token in it.
        Variable url =
                old.secret(prefix + "url", "HTTP_URL").orElse(Variable.lacking("HTTP_URL", "the receiver's URL"));
        to.sink("url", url, "");
        to.sink().remove("tombstones");
        if (old.flag(prefix + "batch.enabled").orElse(false)) {
            to.sink("body", "array", "");
            to.sink(
                    "max-body-events",
                    old.number(prefix + "batch.max-size", 1, 1_000_000).orElse(200L),
                    "");
        } else {
            to.sink("max-body-events", 1, "Debezium Server sent one event in each request. More are much faster.");
            to.changed(
                    SINK + "type", "A body is sent as application/x-ndjson, and a change of key is two lines in one.");
        }
        if (old.choice(prefix + "authentication.type", Map.of("standard-webhooks", true))
                .isPresent()) {
            old.secret(prefix + "authentication.webhook.secret", "HTTP_SIGNING_SECRET")
                    .ifPresent(secret -> to.sink("signing-secret", secret, ""));
        }
        if (old.text("transforms").isPresent()) {
            to.fault("transforms", "A sink runs no transforms, and these may filter, mask or reshape records.");
        }
        envelopeConverters(List.of("value"));
    }

    /** The sink writes what JsonConverter does, with or without schemas for both keys and values. */
    private void envelopeConverters(List<String> sides) {
        List<Boolean> schemas = sides.stream()
                .flatMap(side -> old
                        .flag(side + ".converter.schemas.enable")
                        .or(() -> old.text(side + ".converter").map(any -> true))
                        .stream())
                .distinct()
                .toList();
        boolean block = !schemas.contains(false);
        for (String side : sides) {
            String key = side + ".converter";
            if (old.text(key).isEmpty()) {
                to.changed(
                        key,
                        "The worker chose it. JsonConverter with schemas.enable=" + block + " is assumed: compare"
                                + " with a record in Kafka, since a key with other bytes goes to another partition.");
            } else if (!old.text(key).orElseThrow().matches(JSON)) {
                to.fault(key, "A sink writes only JSON." + USE_CONNECTOR);
            } else if (old.differs(key + ".decimal.format", "base64")) {
                to.missing(key + ".decimal.format", "A decimal is base64, or else as the key decimals says.");
            }
        }
        if (schemas.size() > 1) {
            to.fault(
                    "key.converter.schemas.enable",
                    "A sink gives schemas to both keys and values, or to neither." + USE_CONNECTOR);
        }
        to.sink("schema-block", block, "The converters' schemas.enable, which is on by default.");
        if (block) {
            keys.columnDefaults();
        }
        if (block && keys.adjustsSchemaNames()) {
            to.changed(
                    "schema.name.adjustment.mode",
                    "A schema's name keeps the characters, such as -, that Avro"
                            + " refuses. If it has any, keys get other bytes and so other partitions.");
        }
        if (keys.adjustsFieldNames()) {
            to.missing("field.name.adjustment.mode", "A field has its column's name, even one that Avro refuses.");
        }
    }

    private void outboxConverters() {
        for (String key : List.of("key.converter", "value.converter")) {
            String converter = old.text(key).orElse("Json");
            if (converter.matches(JSON)) {
                to.changed(
                        key,
                        "The column is written as it is, as by StringConverter. Under JsonConverter it had quotes"
                                + " or a schema, so consumers would see other bytes, and keys move to other partitions.");
            } else if (!converter.matches(AS_IS)) {
                to.fault(key, "An outbox writes its columns as they are." + USE_CONNECTOR);
            }
        }
    }
}
