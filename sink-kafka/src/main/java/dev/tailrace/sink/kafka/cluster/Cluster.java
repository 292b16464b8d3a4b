package dev.tailrace.sink.kafka.cluster;

import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.thread.Daemons;
import dev.tailrace.kafka.CompactedTopic;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Makes Kafka's clients, and does what needs no transaction. It connects at the first need. Calls come one at a time. */
public final class Cluster implements AutoCloseable {
    /** Time for a closing producer to abort its transaction, which would hold consumers back until it timed out. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private static final int LOOKUPS_AT_ONCE = 64;

    private final ClientSettings settings;
    private final NewTopics newTopics;
    private @Nullable Admin admin;
    private int mostPartitions = 1;

    public Cluster(ClientSettings settings, NewTopics newTopics) {
        this.settings = settings;
        this.newTopics = newTopics;
    }

    public void check() {
        await(admin().describeCluster().nodes());
    }

    /** What a producer that was made now would have, for the topics that were {@linkplain #introduce introduced}. */
    public int batchSize() {
        return settings.batchSize(mostPartitions);
    }

    public Producer<byte[], byte[]> newProducer() {
        return build(() -> new KafkaProducer<>(settings.producer(batchSize())));
    }

    /** Fences every earlier producer with this id, and returns once Kafka has settled its transaction. */
    public Producer<byte[], byte[]> newProducer(String transactionalId) {
        Map<String, Object> all = settings.producer(batchSize());
        all.put("transactional.id", transactionalId);
        Producer<byte[], byte[]> producer = build(() -> new KafkaProducer<>(all));
        try {
            producer.initTransactions();
            return producer;
        } catch (KafkaException e) {
            producer.close(Duration.ZERO);
            if (e instanceof TimeoutException) {
                throw new TransientException(
                        "Kafka at " + settings.servers() + " does not start transactions. If it is"
                                + " up, check that it has as many brokers as transaction.state.log.replication.factor.",
                        e);
            }
            throw e;
        }
    }

    public static void close(Producer<?, ?> producer) {
        producer.close(LAST_WORDS);
    }

    /** For the sink's own few records outside any transaction, which should not linger. */
    public Producer<byte[], byte[]> newNoteProducer() {
        return build(() -> new KafkaProducer<>(settings.noteProducer()));
    }

    public BrokerConnection connectTo(int brokerId) {
        Node broker = await(admin().describeCluster().nodes()).stream()
                .filter(node -> node.id() == brokerId)
                .findAny()
                .orElseThrow(() -> new TransientException("Kafka's broker " + brokerId + " is down."));
        BrokerConnection connection = build(() -> new BrokerConnection(settings, broker));
        try {
            connection.open();
            return connection;
        } catch (KafkaException e) {
            connection.close();
            throw explain(e);
        }
    }

    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    public void createMissing(Set<String> topics) {
        List<NewTopic> missing = new ArrayList<>();
        admin().describeTopics(topics).topicNameValues().forEach((topic, description) -> {
            if (awaitUnless(description, List.of(UnknownTopicOrPartitionException.class))
                    .isEmpty()) {
                missing.add(newTopics.forEvents(topic));
            }
        });
        create(missing, false);
    }

    /**
     * Has the producer look the topics up. It asks about each at its first record, and rebuilds its picture of all the
     * others for every answer. Only calls that wait side by side share a request.
     */
    public void introduce(Producer<?, ?> producer, Set<String> topics) {
        if (!settings.reportsMetrics()) {
            TopicMetrics.leaveOut(producer, topics);
        }
        ExecutorService threads = Executors.newFixedThreadPool(LOOKUPS_AT_ONCE, Daemons.named("tailrace-kafka-lookup"));
        try {
            topics.stream()
                    .map(topic -> threads.submit(() -> producer.partitionsFor(topic)))
                    .toList()
                    .forEach(partitions -> mostPartitions =
                            Math.max(mostPartitions, await(partitions).size()));
        } finally {
            threads.shutdownNow();
        }
    }

    /** A topic of one partition. */
    public void createSingle(String topic, Map<String, String> config) {
        create(List.of(newTopics.single(topic, config)), false);
    }

    /** Tests that {@link #createSingle} would work. */
    public void checkCreation(String topic, Map<String, String> config) {
        create(List.of(newTopics.single(topic, config)), true);
    }

    /** Empty if this id has no transaction open there. All its commits so far lie before the offset. */
    public OptionalLong startOfOpenTransaction(String transactionalId, TopicPartition partition) {
        Optional<TransactionDescription> open = awaitUnless(
                        admin().describeTransactions(List.of(transactionalId)).description(transactionalId),
                        List.of(TransactionalIdNotFoundException.class))
                .filter(transaction -> transaction.state() == TransactionState.ONGOING);
        if (open.isPresent()) {
            for (ProducerState producer : await(
                            admin().describeProducers(List.of(partition)).partitionResult(partition))
                    .activeProducers()) {
                if (producer.producerId() == open.get().producerId()) {
                    return producer.currentTransactionStartOffset();
                }
            }
        }
        return OptionalLong.empty();
    }

    /** Puts a question to the admin client, and explains its failure. */
    public <T> T ask(Function<Admin, T> question) {
        try {
            return question.apply(admin());
        } catch (KafkaException e) {
            throw explain(e);
        }
    }

    /** The failure in the operator's terms: a {@link TransientException} if it may pass. */
    public TailraceException explain(Throwable failure) {
        return ClientErrors.explain(failure, settings.servers());
    }

    @Override
    public void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    private void create(List<NewTopic> topics, boolean onlyTest) {
        admin().createTopics(topics, new CreateTopicsOptions().validateOnly(onlyTest))
                .values()
                .forEach((topic, done) -> {
                    try {
                        awaitUnless(done, List.of(TopicExistsException.class));
                    } catch (TransientException e) {
                        throw e;
                    } catch (TailraceException e) {
                        throw new TailraceException("Cannot create the topic " + topic + ". " + e.getMessage(), e);
                    }
                });
    }

    public Duration timeout() {
        return settings.timeout();
    }

    public KafkaConsumer<String, byte[]> newConsumer(Map<String, Object> own) {
        Map<String, Object> all = settings.helper();
        all.putAll(own);
        return build(() -> new KafkaConsumer<>(all));
    }

    private Admin admin() {
        if (admin == null) {
            admin = build(() -> Admin.create(settings.helper()));
        }
        return admin;
    }

    /** A client looks up its brokers' names and reads its key stores as it is made. Only the first may pass. */
    private <T> T build(Supplier<T> client) {
        requireKnownHost();
        settings.allowOAuthSources();
        try {
            return client.get();
        } catch (KafkaException e) {
            requireKnownHost();
            throw ClientErrors.explainCreation(e);
        }
    }

    private void requireKnownHost() {
        if (Stream.of(settings.servers().split(",", -1))
                .map(server -> Utils.getHost(server.strip()))
                .allMatch(host -> host != null && new InetSocketAddress(host, 0).isUnresolved())) {
            throw new TransientException("No host of " + settings.servers() + " is known. Check bootstrap-servers.");
        }
    }

    /** Empty if the answer is one of the expected failures. */
    public <T> Optional<T> awaitUnless(Future<T> answer, List<Class<? extends KafkaException>> expected) {
        try {
            return Optional.ofNullable(await(answer));
        } catch (TailraceException e) {
            if (expected.stream().anyMatch(kind -> kind.isInstance(e.getCause()))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public <T> T await(Future<T> answer) {
        try {
            return CompactedTopic.await(answer);
        } catch (KafkaException e) {
            throw explain(e);
        }
    }
}
