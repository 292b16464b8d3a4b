package dev.tailrace.connect.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Store} in a compacted topic. Kafka's transactions make a commit atomic, and fence the earlier writer. A
 * value is cut into parts that any broker takes, each under the key {@code CONNECTOR/FORMAT/PART/NAME}.
 */
public final class CheckpointTopic implements Store {
    private static final String FORMAT = "1";
    private static final int PART_BYTES = 256 << 10;

    private enum Unsettled {
        NOTHING,
        COMMIT,
        ABORT
    }

    private final TopicAccess access;
    private final String prefix;

    /** The most parts that each name may have in the topic. */
    private final Map<String, Integer> parts = new HashMap<>();

    private @Nullable Producer<String, byte[]> producer;
    private Unsettled unsettled = Unsettled.NOTHING;

    public CheckpointTopic(TopicAccess access) {
        this.access = access;
        this.prefix = URLEncoder.encode(access.connector(), UTF_8) + "/";
    }

    @Override
    public Map<String, byte[]> takeOver() {
        try (TopicReader reader = new TopicReader(access)) {
            reader.createIfMissing();
            Map<String, Object> settings = access.clientSettings(
                    Map.of("compression.type", "gzip", "linger.ms", 0, "retry.backoff.ms", 20),
                    Map.of("transactional.id", access.topic() + "-" + access.connector()));
            producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
            producer.initTransactions();
            return join(reader.read(prefix));
        } catch (KafkaException e) {
            throw unusable(e);
        }
    }

    @Override
    public void commit(Map<String, byte @Nullable []> changes) {
        Producer<String, byte[]> writer = requireNonNull(producer);
        try {
            settle(writer);
            writer.beginTransaction();
            unsettled = Unsettled.ABORT;
            changes.forEach((name, value) -> send(writer, name, value));
            unsettled = Unsettled.COMMIT;
            settle(writer);
        } catch (KafkaException e) {
            throw explain(e);
        }
        changes.forEach((name, value) -> parts.compute(name, (key, most) -> value == null ? null : partsOf(value)));
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }

    /** After a timeout, the producer takes nothing but the same call again. */
    private void settle(Producer<String, byte[]> writer) {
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

    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    private void send(Producer<String, byte[]> writer, String name, byte @Nullable [] value) {
        int needed = value == null ? 0 : partsOf(value);
        int most = parts.merge(name, needed, Math::max);
        for (int part = 0; part < most; part++) {
            int from = part * PART_BYTES;
            byte[] bytes = value == null || part >= needed
                    ? null
                    : Arrays.copyOfRange(value, from, Math.min(value.length, from + PART_BYTES));
            String key = prefix + FORMAT + "/" + part + "/" + name;
            writer.send(new ProducerRecord<>(access.topic(), TopicReader.PARTITION, key, bytes));
        }
    }

    private static int partsOf(byte[] value) {
        return value.length / PART_BYTES + 1;
    }

    private Map<String, byte[]> join(Map<String, byte[]> records) {
        for (String key : records.keySet()) {
            String[] fields = key.split("/", 3);
            if (fields.length < 3 || !fields[0].equals(FORMAT)) {
                throw Checkpoint.unknownFormat(key);
            }
            parts.merge(fields[2], 1, Integer::sum);
        }
        Map<String, byte[]> values = new HashMap<>();
        parts.forEach((name, count) -> {
            ByteArrayOutputStream value = new ByteArrayOutputStream();
            for (int part = 0; part < count; part++) {
                byte[] bytes = records.remove(FORMAT + "/" + part + "/" + name);
                // Only the last part is short.
                if (bytes == null || (bytes.length < PART_BYTES) != (part == count - 1)) {
                    throw new TailraceException("The topic " + access + " has lost a part of " + name
                            + ". Restore it, or give the connector a new checkpoint.topic and a start request.");
                }
                value.writeBytes(bytes);
            }
            values.put(name, value.toByteArray());
        });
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
                    || cause instanceof TransactionAbortableException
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
        String reason = String.valueOf(cause.getMessage()).contains("JAAS")
                ? "sasl.jaas.config is missing or malformed"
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
