package dev.tailrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * The first partition of a compacted topic, which several owners may share. Each begins its keys with a prefix of its
 * own. Methods throw {@link KafkaException}, for the owner to explain in terms of its own settings.
 */
public final class CompactedTopic {
    private static final Duration POLL = Duration.ofMillis(20);

    /** The least that Confluent Cloud takes. */
    private static final String HOSTED_SEGMENT_BYTES = "52428800";

    private final TopicPartition partition;
    private final String prefix;

    public CompactedTopic(String name, String prefix) {
        this.partition = new TopicPartition(name, 0);
        this.prefix = prefix;
    }

    public TopicPartition partition() {
        return partition;
    }

    /** @throws TailraceException if it exists, but is not compacted */
    public boolean exists(Admin admin) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, partition.topic());
        String policy;
        try {
            policy = requireNonNull(
                            await(admin.describeConfigs(List.of(topic)).all()).get(topic))
                    .get(TopicConfig.CLEANUP_POLICY_CONFIG)
                    .value();
        } catch (UnknownTopicOrPartitionException missing) {
            return false;
        }
        if (!TopicConfig.CLEANUP_POLICY_COMPACT.equals(policy)) {
            throw new TailraceException("The topic " + partition.topic() + " has cleanup.policy=" + policy
                    + ", so the checkpoint would expire. Set it to compact alone.");
        }
        return true;
    }

    /**
     * Creates such a topic, giving way step by step if the cluster's policy refuses its settings. All but compaction only make
     * a start quicker.
     *
     * @param creation throws Kafka's failure, or one that has it as a cause
     */
    public static void createWithinPolicy(
            Map<String, String> wanted, java.util.function.Consumer<Map<String, String>> creation) {
        Map<String, String> largerSegments = new HashMap<>(wanted);
        largerSegments.put(TopicConfig.SEGMENT_BYTES_CONFIG, HOSTED_SEGMENT_BYTES);
        for (Map<String, String> settings : List.of(wanted, largerSegments)) {
            try {
                creation.accept(settings);
                return;
            } catch (KafkaException | TailraceException e) {
                if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                        .noneMatch(PolicyViolationException.class::isInstance)) {
                    throw e;
                }
            }
        }
        creation.accept(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
    }

    /** The true end. A {@code read_committed} consumer would place it before the first open transaction. */
    public long end(Admin admin) {
        return await(admin.listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition))
                .offset();
    }

    /** The settings that a consumer needs to {@link #read}, over those that take it to the brokers. */
    public static Map<String, Object> consumerSettings(IsolationLevel isolation) {
        return Map.ofEntries(
                Map.entry("key.deserializer", StringDeserializer.class),
                Map.entry("value.deserializer", ByteArrayDeserializer.class),
                Map.entry("isolation.level", isolation.name().toLowerCase(Locale.ROOT)),
                Map.entry("auto.offset.reset", "earliest"),
                Map.entry("enable.auto.commit", false),
                Map.entry("allow.auto.create.topics", false),
                Map.entry("fetch.max.wait.ms", (int) POLL.toMillis()));
    }

    /**
     * Reads from the beginning, or on from where this consumer has got, to at least the offset, and so waits for the
     * transactions that are open before it.
     *
     * @param reader gets the owner's records, their keys without the prefix
     * @return the offset that it has reached
     * @throws TransientException if reading stands still for longer than the patience
     */
    public long read(
            Consumer<String, byte[]> consumer,
            long end,
            Duration patience,
            BiConsumer<String, byte @Nullable []> reader) {
        if (consumer.assignment().isEmpty()) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
        }
        long position = consumer.position(partition);
        for (long movedAt = System.nanoTime(); position < end; ) {
            for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                if (record.key() != null && record.key().startsWith(prefix)) {
                    reader.accept(record.key().substring(prefix.length()), record.value());
                }
            }
            if (consumer.position(partition) > position) {
                position = consumer.position(partition);
                movedAt = System.nanoTime();
            } else if (System.nanoTime() - movedAt > patience.toNanos()) {
                throw new TransientException("The topic " + partition.topic() + " cannot be read past offset "
                                + position + ", most likely because a transaction is open there. If that outlasts"
                                + " transaction.timeout.ms, see 'Hanging transactions' in docs/kafka.md.")
                        .summarised("A transaction is open in the state topic.");
            }
        }
        return position;
    }

    /** @param value null to remove the key */
    public ProducerRecord<byte[], byte[]> record(String key, byte @Nullable [] value) {
        return new ProducerRecord<>(partition.topic(), partition.partition(), (prefix + key).getBytes(UTF_8), value);
    }

    /** Waits for an answer of Kafka's, and throws its failure without the future's wrapper. */
    public static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
