package dev.tailrace.migration.maxwell;

import dev.tailrace.domain.error.ConfigurationException;
import dev.tailrace.domain.source.Start;
import dev.tailrace.migration.KafkaKeys;
import dev.tailrace.migration.OldSettings;
import dev.tailrace.migration.SourceKeys;
import dev.tailrace.migration.Translation;
import dev.tailrace.migration.name.Names;
import dev.tailrace.migration.name.TableSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sink that takes the place of Maxwell, from its {@code config.properties}. */
public final class MaxwellImport {
    private static final Map<String, Boolean> FLAGS = Map.of("true", true, "1", true, "false", false, "0", false);

    /** The switches of its format that we lack, with the value that our format is like. */
    private static final Map<String, Boolean> FIXED_OUTPUT = Map.of(
            "output_commit_info", true,
            "output_xoffset", true,
            "output_nulls", true,
            "output_thread_id", false,
            "output_schema_id", false,
            "output_primary_keys", false,
            "output_primary_key_columns", false,
            "output_push_timestamp", false,
            "output_null_zerodates", false);

    private static final String UNNEEDED = String.join(
            "|",
            "log_level|daemon|client_id|replica_server_id|gtid_mode|master_recovery|bootstrapper|max_schemas|schema_.*",
            "host|port|user|password|ssl|replication_.*|jdbc_options|binlog_.*|buffer_memory_usage|producer_ack_timeout",
            "ignore_missing_schema|recapture_schema|ignore_producer_error|secret_key|jgroups_config|raft_member_id",
            "metrics_.*|http_.*|kafka[._].*|ddl_.*|producer_partition_.*|dead_letter_topic|row_query_max_length",
            "output_file|(kinesis|sqs|sns|pubsub|bigquery|nats|rabbitmq|redis)_.*");

    private final Translation to = new Translation();
    private final OldSettings old;

    private MaxwellImport(Map<String, String> given) {
        old = new OldSettings(given, to);
    }

    /** @param position Maxwell's {@code FILE:OFFSET} or GTID set */
    public static Translation translate(Map<String, String> given, @Nullable String position) {
        MaxwellImport maxwell = new MaxwellImport(given);
        maxwell.source();
        maxwell.producer();
        maxwell.tables();
        maxwell.columns();
        maxwell.output();
        maxwell.start(position);
        maxwell.rest();
        return maxwell.to;
    }

    private void source() {
        String prefix = old.text("replication_host").isPresent() ? "replication_" : "";
        SourceKeys.translate(old, prefix, "host", to);
        if (old.text(prefix + "user").isEmpty()) {
            to.fault(prefix + "user", "It is required. Add to the file what Maxwell got as flags or variables.");
        }
        String ssl = old.spelling(prefix + "ssl", "ssl");
        old.choice(ssl, SourceKeys.TLS_MODES)
                .ifPresentOrElse(
                        mode -> to.source("tls.mode", mode, "From " + ssl + "."),
                        () -> to.source(
                                "tls.mode",
                                "preferred",
                                "Maxwell used no TLS. Remove this line to verify the server."));
    }

    private void producer() {
        String type = old.choice("producer", Map.of("kafka", "kafka", "stdout", "stdout", "file", "file"))
                .orElse("stdout");
        to.sink("type", type.equals("kafka") ? type : "stdout", "");
        to.sink("format", "maxwell", "");
        if (type.equals("file")) {
            to.changed("output_file", "Rows go to stdout. Append that to the file.");
        } else if (type.equals("kafka")) {
            kafka();
        }
    }

    private void kafka() {
        String name = old.literal("client_id").orElse("maxwell").replaceAll("[^\\w-]", "_");
        to.sink("server-name", name, "From client_id. No other source in the Kafka cluster may have this name.");
        KafkaKeys.brokers(old, "kafka.bootstrap.servers", to);
        KafkaKeys.producer(old, "kafka.", to);
        String topic = old.literal("kafka_topic").orElse("maxwell").replaceAll("%(\\{(database|table)})", "$1");
        if (topic.contains("%{type}")) {
            to.fault("kafka_topic", "A topic cannot depend on %{type}: one row's changes would lose their order.");
        } else {
            KafkaKeys.checkTopic("kafka_topic", topic, to);
        }
        to.sink("topic", topic, "From kafka_topic.");
        String statements = old.literal("ddl_kafka_topic").orElse(topic.contains("{") ? name : topic);
        KafkaKeys.checkTopic("ddl_kafka_topic", statements.replace('{', ' '), to);
        to.sink("statement-topic", statements, "");
        to.changed(
                "producer_partition_by",
                "Records are partitioned by their key, with Kafka's own hash, so rows move to"
                        + " other partitions. Let consumers drain the topic before Tailrace starts.");
        if (old.differs("kafka_key_format", "hash")) {
            to.missing("kafka_key_format", "Keys always have the hash form.");
        }
        old.takeGiven("dead_letter_topic")
                .forEach(key ->
                        to.missing(key, "An oversized record stops the sink, unless you set dead-letter to a file."));
    }

    private void tables() {
        String own = old.literal("schema_database").orElse("maxwell");
        old.attempt("filter", () -> {
            TableSet tables = MaxwellFilter.translate(old.literal("filter").orElse(""), own);
            tables.writeInclude(to, "From filter. A leading ? lets a name match no table.");
            tables.writeExclude(to, "From filter, and Maxwell's own database.");
            to.sink("match-case", true, "As in Maxwell, letter case counts in these names.");
        });
        for (String key : old.takeGiven("(include|exclude|blacklist)_(dbs|tables|column_values)")) {
            to.fault(key, "This is an older form of filter. Say the same with that key.");
        }
    }

    /** Each is a name, or a regular expression between slashes, and holds for every table. */
    private void columns() {
        for (String entry :
                old.literal("exclude_columns").map(text -> text.split(",")).orElse(new String[0])) {
            String name = entry.strip();
            String regex = name.matches("/.+/") ? name.substring(1, name.length() - 1) : Pattern.quote(name);
            old.attempt(
                    "exclude_columns",
                    () -> Names.single(regex).forEach(column -> to.addToRule("*.*", "drop", "?" + column.column())));
        }
    }

    private void output() {
        old.choice("output_ddl", FLAGS).ifPresent(on -> to.sink("ddl", on, "From output_ddl."));
        for (String key : List.of("output_binlog_position", "output_gtid_position", "output_server_id")) {
            if (old.choice(key, FLAGS).orElse(false)) {
                to.sink("positions", true, "Adds position, gtid and server_id together.");
            }
        }
        if (old.choice("output_row_query", FLAGS).orElse(false)) {
            to.sink("original-sql", true, "From output_row_query.");
            if (old.differs("row_query_max_length", "0")) {
                to.fault("row_query_max_length", "Statements cannot be cut short. Remove it, or output_row_query.");
            }
        }
        FIXED_OUTPUT.keySet().stream()
                .sorted()
                .forEach(key -> old.choice(key, FLAGS)
                        .filter(on -> !on.equals(FIXED_OUTPUT.get(key)))
                        .ifPresent(on -> to.missing(key, "Rows are written as if it were " + !on + ".")));
    }

    private void start(@Nullable String position) {
        if (position == null) {
            to.sink(
                    "start",
                    new Start.Latest(),
                    "No --position was given. To go on where Maxwell stopped, import with that.");
            return;
        }
        // A GTID set has no dot, and init_position can have a heartbeat as its third part.
        boolean file = position.contains(".");
        try {
            Start start = file
                    ? Start.of("within", position.strip().replaceFirst("(:\\d+):\\d+$", "$1"))
                    : Start.of("gtid", position.replace("\\n", ""));
            if (start.equals(new Start.AfterGtids(""))) {
                throw new IllegalArgumentException("It is empty.");
            }
            to.sink("start", start, "Maxwell's position. What it produced after storing that comes again.");
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(
                    "--position must be binlog_file:binlog_position, such as"
                            + " binlog.000007:3611, or else the gtid_set, from Maxwell's table positions.",
                    e);
        }
    }

    private void rest() {
        for (String key : old.takeGiven("javascript|custom_producer\\.factory")) {
            to.fault(
                    key,
                    "This code cannot be run, and may filter or mask rows. Remove the key, and add rules to the"
                            + " printed configuration.");
        }
        if (old.differs("encrypt", "none")) {
            to.fault("encrypt", "Rows would be written unencrypted. Remove the key to accept that.");
        }
        old.takeGiven("env_config_prefix")
                .forEach(key ->
                        to.fault(key, "Such variables can hold filters. Put their settings in the file in its place."));
        old.takeGiven("metrics_type")
                .forEach(key -> to.missing(key, "Set status.listen for Prometheus and JMX metrics."));
        old.take(UNNEEDED).forEach(to::unneeded);
        for (String key : old.takeGiven(
                "(?i).*(filter|include|exclude|blacklist|javascript|encrypt|custom_producer.factory).*")) {
            to.fault(key, "This key is not known, and may be meant to keep data out. Correct it, or remove it.");
        }
        old.takeGiven(".*").forEach(key -> to.missing(key, "This key has no counterpart."));
    }
}
