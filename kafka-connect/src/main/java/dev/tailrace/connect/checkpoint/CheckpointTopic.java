package dev.tailrace.connect.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.kafka.CompactedTopic;
import dev.tailrace.kafka.JoinedValues;
import dev.tailrace.kafka.ValueSplitter;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ConnectorStore} in a compacted topic. Kafka's transactions make a commit atomic, and fence the earlier writer. A
 * value is cut into parts that any broker takes, each under the key {@code CONNECTOR/FORMAT/PART/NAME}. The connector is
 * URL-encoded, a part is 256 KiB unless it is the last, and {@link StoreKeys} has the names.
 */
public final class CheckpointTopic implements ConnectorStore {
    private static final String FORMAT = "1/";
    private static final int REPLICAS = 3;

    /** Known by its name, because Kafka's classes are the worker's, and an older one lacks it. */
    private static final String ABORTABLE = "TransactionAbortableException";

    /** Longer than a dead writer's transaction may stay open, which holds up all who share the topic. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** Nearly all that is written is soon removed, and each start reads what compaction has not yet cleared. */
    private static final Map<String, String> SETTINGS = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT,
            TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(16 << 20),
            TopicConfig.DELETE_RETENTION_MS_CONFIG, Long.toString(TimeUnit.HOURS.toMillis(1)));

    private enum Unsettled {
        NOTHING,
        COMMIT,
        ABORT
    }

    private final TopicAccess access;
    private final CompactedTopic topic;

    private @Nullable ValueSplitter splitter;
    private @Nullable Producer<byte[], byte[]> producer;
    private Unsettled unsettled = Unsettled.NOTHING;

    public CheckpointTopic(TopicAccess access) {
        this.access = access;
        this.topic = new CompactedTopic(access.topic(), URLEncoder.encode(access.connector(), UTF_8) + "/");
    }

    @Override
    public Map<String, byte[]> takeOver() {
        Admin admin = null;
        try {
            admin = access.admin();
            // Looking first lets an account without the right to create use a topic made for it.
            if (!topic.exists(admin)) {
                create(admin);
            }
            Map<String, Object> settings = access.clientSettings(
                    Map.of("compression.type", "gzip", "linger.ms", 0, "retry.backoff.ms", 20),
                    Map.of("transactional.id", access.topic() + "-" + access.connector()));
            producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
            producer.initTransactions();
            JoinedValues stored = read(topic.end(admin));
            splitter = new ValueSplitter(stored);
            return stored.keys().stream().collect(Collectors.toMap(name -> name, stored::get));
        } catch (KafkaException e) {
            throw unusable(e);
        } finally {
            if (admin != null) {
                admin.close(Duration.ZERO);
            }
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    public void commit(Map<String, byte @Nullable []> changes) {
        Producer<byte[], byte[]> writer = requireNonNull(producer);
        ValueSplitter parts = requireNonNull(splitter);
        try {
            settle(writer);
            writer.beginTransaction();
            unsettled = Unsettled.ABORT;
            changes.forEach((name, value) ->
                    parts.split(name, value, (key, part) -> writer.send(topic.record(FORMAT + key, part))));
            unsettled = Unsettled.COMMIT;
            settle(writer);
        } catch (KafkaException e) {
            throw explain(e);
        }
        changes.forEach(parts::committed);
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }

    /** After a timeout, the producer takes nothing but the same call again. */
    private void settle(Producer<byte[], byte[]> writer) {
        if (unsettled == Unsettled.ABORT) {
            writer.abortTransaction();
        } else if (unsettled == Unsettled.COMMIT) {
            try {
                writer.commitTransaction();
            } catch (KafkaException e) {
                unsettled = e instanceof TimeoutException ? Unsettled.COMMIT : Unsettled.ABORT;
                throw e;
            }
        }
        unsettled = Unsettled.NOTHING;
    }

    private void create(Admin admin) {
        int brokers = CompactedTopic.await(admin.describeCluster().nodes()).size();
        NewTopic wanted = new NewTopic(access.topic(), 1, (short) Math.min(REPLICAS, brokers));
        try {
            CompactedTopic.createWithinPolicy(
                    SETTINGS,
                    allowed -> CompactedTopic.await(
                            admin.createTopics(List.of(wanted.configs(allowed))).all()));
        } catch (TopicExistsException e) {
            // Another connector was quicker.
        }
    }

    private JoinedValues read(long end) {
        JoinedValues values = new JoinedValues(
                access.topic(), "Restore it, or give the connector a new checkpoint.topic and a start request.");
        Map<String, Object> settings =
                access.clientSettings(Map.of(), CompactedTopic.consumerSettings(IsolationLevel.READ_COMMITTED));
        try (Consumer<String, byte[]> consumer = new KafkaConsumer<>(settings)) {
            topic.read(consumer, end, PATIENCE, (key, value) -> {
                if (!key.startsWith(FORMAT)) {
                    throw Checkpoint.unknownFormat(key);
                }
                values.add(key.substring(FORMAT.length()), value);
            });
        }
        return values;
    }

    /** A checkpoint can hold a row's key, and a broker's refusal can quote it, so only the cause's class is shown. */
    private TailraceException explain(KafkaException failure) {
        String kind = "";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            kind = cause.getClass().getSimpleName();
            if (cause instanceof ProducerFencedException) {
                return new TailraceException(
                        "Another task of " + access.connector() + " has taken over the checkpoint in " + access
                                + ". If none is running now, restart this one.");
            }
            // An old epoch means either that or a transaction that ran out of time. The abort will tell which.
            if (cause instanceof RetriableException
                    || kind.equals(ABORTABLE)
                    || (cause instanceof InvalidProducerEpochException && unsettled != Unsettled.NOTHING)) {
                return new TransientException("Cannot write to " + access + ": " + kind);
            }
        }
        return unusable(kind, null);
    }

    private TailraceException unusable(KafkaException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        // Kafka quotes the words of a JAAS configuration that it cannot parse, and they may be the password.
        String reason = cause instanceof IllegalArgumentException
                ? "sasl.jaas.config or another setting is missing or malformed"
                : cause.getMessage();
        return unusable(reason, failure);
    }

    private TailraceException unusable(@Nullable String reason, @Nullable Throwable failure) {
        return new TailraceException(
                "Cannot keep the checkpoint in the topic " + access + " (" + reason
                        + "). Check the settings under checkpoint.kafka, and that account's rights.",
                failure);
    }
}
