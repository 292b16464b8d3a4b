package dev.tailrace.connect;

import static java.util.Objects.requireNonNull;

import dev.tailrace.connect.checkpoint.TopicAccess;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.kafka.CompactedTopic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks the checkpoint's brokers each time, since a topic can gain partitions. Connect offers a plugin no client. */
record BrokerPartitions(TopicAccess access) implements Truncates.Partitions {
    /** One broker may hear of a new topic later than another. */
    private static final int ATTEMPTS = 50;

    private static final Duration PAUSE = Duration.ofMillis(200);

    @Override
    public int of(String topic, boolean exists) {
        try (Admin admin = access.admin()) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                int count = count(admin, topic);
                if (count > 0 || !exists) {
                    return count;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
            throw unknown(topic, "they have no such topic");
        } catch (RetriableException e) {
            throw new TransientException("Cannot count the partitions of " + topic + ": " + e.getMessage());
        } catch (KafkaException e) {
            throw unknown(topic, e.getClass().getSimpleName());
        }
    }

    private static int count(Admin admin, String topic) {
        try {
            return requireNonNull(CompactedTopic.await(
                                    admin.describeTopics(List.of(topic)).allTopicNames())
                            .get(topic))
                    .partitions()
                    .size();
        } catch (UnknownTopicOrPartitionException missing) {
            return 0;
        }
    }

    private static TailraceException unknown(String topic, String reason) {
        return new TailraceException("A TRUNCATE goes to every partition of " + topic
                + ", but the brokers under checkpoint.kafka do not say how many it has (" + reason + "). They must be"
                + " the ones that hold that topic, and their account needs Describe on it. Or set truncates = false.");
    }
}
