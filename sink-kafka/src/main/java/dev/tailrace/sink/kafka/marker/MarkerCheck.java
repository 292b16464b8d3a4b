package dev.tailrace.sink.kafka.marker;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.sink.kafka.cluster.Cluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.DescribeProducersResult;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * Finds the partitions on which a transaction that has ended still lacks its marker.
 *
 * <p>A partition's last stable offset passes a record only once its transaction has a marker, and any account that may
 * write can ask for it. Another producer's open transaction holds it back too. To tell whose that is takes the right to read.
 */
public final class MarkerCheck {
    /** Longer than another sink keeps a transaction open. */
    private static final Duration STRANGERS_TURN = Duration.ofSeconds(2);

    private static final Set<TransactionState> WRITING_MARKERS = Set.of(
            TransactionState.PREPARE_COMMIT, TransactionState.PREPARE_ABORT, TransactionState.PREPARE_EPOCH_FENCE);

    private final Cluster cluster;
    private final String transactionalId;

    /** Where Kafka will not list the producers. Its client logs an error each time that it is asked. */
    private final Set<TopicPartition> refused = new HashSet<>();

    public MarkerCheck(Cluster cluster, String transactionalId) {
        this.cluster = cluster;
        this.transactionalId = transactionalId;
    }

    /**
     * @param ends for each partition, the offset after the transaction's last record
     * @param lastProducerId the one that wrote them, which the coordinator may have replaced since
     * @throws TransientException if a marker is missing, for {@link Recovery} to put right
     */
    public void require(Map<TopicPartition, Long> ends, OptionalLong lastProducerId) {
        Set<TopicPartition> unmarked = before(ends, lastProducerId);
        if (!unmarked.isEmpty()) {
            throw hanging(unmarked);
        }
    }

    /** Where each partition of these topics ends now. A topic that is gone, or no longer ours, has none. */
    public Map<TopicPartition, Long> endsOf(Set<String> topics) {
        Set<TopicPartition> partitions = new HashSet<>();
        cluster.ask(admin -> admin.describeTopics(topics))
                .topicNameValues()
                .forEach((topic, answer) -> cluster.awaitUnless(
                                answer,
                                List.of(UnknownTopicOrPartitionException.class, TopicAuthorizationException.class))
                        .ifPresent(found -> found.partitions()
                                .forEach(each -> partitions.add(new TopicPartition(topic, each.partition())))));
        return ends(partitions, IsolationLevel.READ_UNCOMMITTED);
    }

    /** The partitions on which our transaction is open before the offset, or one of which Kafka will not say whose it is. */
    Set<TopicPartition> before(Map<TopicPartition, Long> ends, OptionalLong lastProducerId) {
        Map<TopicPartition, Long> heldBack = new HashMap<>(ends);
        Set<TopicPartition> proved = new HashSet<>();
        if (keepHeldBack(heldBack)) {
            Optional<TransactionDescription> last = lastTransaction();
            if (keepHeldBack(heldBack) && last.isPresent()) {
                long current = last.get().producerId();
                long earlier = lastProducerId.orElse(current);
                moveKnown(heldBack, id -> id == current || id == earlier, proved);
            }
            for (long start = System.nanoTime(); keepHeldBack(heldBack) && !hasPassed(STRANGERS_TURN, start); ) {
                pause(10);
            }
        }
        proved.addAll(heldBack.keySet());
        return proved;
    }

    /** What the coordinator says once it has no markers left to write. Empty if it knows none, or is too old to say. */
    Optional<TransactionDescription> lastTransaction() {
        for (long start = System.nanoTime(), millis = 1; ; millis = Math.min(2 * millis, 50)) {
            Optional<TransactionDescription> last = cluster.awaitUnless(
                    cluster.ask(admin -> admin.describeTransactions(List.of(transactionalId)))
                            .description(transactionalId),
                    List.of(TransactionalIdNotFoundException.class, UnsupportedVersionException.class));
            if (last.isEmpty() || !WRITING_MARKERS.contains(last.get().state())) {
                return last;
            } else if (hasPassed(cluster.timeout(), start)) {
                throw new TransientException(
                        "Kafka has not finished the last transaction. Check that its partitions' brokers are up.");
            }
            pause(millis);
        }
    }

    static TailraceException hanging(Set<TopicPartition> partitions) {
        return new TransientException("A transaction that has ended may still be open on " + names(partitions)
                        + ". The sink ends it there before it goes on. If other producers keep long transactions open"
                        + " there, let the sink's account Read the topic, so that it can tell them from its own.")
                .summarised("A transaction hangs in Kafka.");
    }

    static String names(Set<TopicPartition> partitions) {
        return partitions.stream()
                        .map(TopicPartition::toString)
                        .sorted()
                        .limit(10)
                        .collect(Collectors.joining(", "))
                + (partitions.size() > 10 ? " and " + (partitions.size() - 10) + " more partitions" : "");
    }

    /** Removes the partitions whose producers Kafka lists, and notes those on which ours has a transaction open. */
    private void moveKnown(Map<TopicPartition, Long> heldBack, LongPredicate isOurs, Set<TopicPartition> proved) {
        Map<TopicPartition, Long> asked = new HashMap<>(heldBack);
        asked.keySet().removeAll(refused);
        DescribeProducersResult answers = cluster.ask(admin -> admin.describeProducers(asked.keySet()));
        asked.forEach((partition, end) -> cluster.awaitUnless(
                        answers.partitionResult(partition),
                        List.of(TopicAuthorizationException.class, UnsupportedVersionException.class))
                .ifPresentOrElse(
                        producers -> {
                            heldBack.remove(partition);
                            for (ProducerState producer : producers.activeProducers()) {
                                if (isOurs.test(producer.producerId())
                                        && producer.currentTransactionStartOffset()
                                                        .orElse(end)
                                                < end) {
                                    proved.add(partition);
                                }
                            }
                        },
                        () -> refused.add(partition)));
    }

    /** Removes the partitions that are readable up to their offset, and tells whether any is left. */
    private boolean keepHeldBack(Map<TopicPartition, Long> ends) {
        Map<TopicPartition, Long> stable = ends(ends.keySet(), IsolationLevel.READ_COMMITTED);
        ends.entrySet().removeIf(end -> stable.getOrDefault(end.getKey(), -1L) >= end.getValue());
        return !ends.isEmpty();
    }

    private Map<TopicPartition, Long> ends(Set<TopicPartition> partitions, IsolationLevel isolation) {
        Map<TopicPartition, Long> ends = new HashMap<>();
        if (!partitions.isEmpty()) {
            Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
            partitions.forEach(partition -> latest.put(partition, OffsetSpec.latest()));
            cluster.await(cluster.ask(admin -> admin.listOffsets(latest, new ListOffsetsOptions(isolation)))
                            .all())
                    .forEach((partition, end) -> ends.put(partition, end.offset()));
        }
        return ends;
    }

    private static boolean hasPassed(Duration time, long sinceNanos) {
        return System.nanoTime() - sinceNanos > time.toNanos();
    }

    private static void pause(long millis) {
        Cluster.pause(Duration.ofMillis(millis));
    }
}
