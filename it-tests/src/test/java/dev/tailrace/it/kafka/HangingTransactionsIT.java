package dev.tailrace.it.kafka;

import static dev.tailrace.contract.ChangeSinkContract.deliver;
import static dev.tailrace.it.server.ServerKind.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.contract.MapSettings;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.it.InLongRound;
import dev.tailrace.it.OnServers;
import dev.tailrace.it.server.ServerKind;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Unchecked;
import dev.tailrace.sink.kafka.KafkaSinkProvider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;

/**
 * Kafka writes no marker to a partition that has no leader. Each case holds a sink inside a transaction, of which one topic
 * lives on a single broker. That broker is killed once for all of them, their transactions end, and it comes back.
 */
class HangingTransactionsIT {
    private static final int VICTIM = 3;

    private final CompletableFuture<Void> leaderless = new CompletableFuture<>();
    private final List<ChangeSink> sinks = new ArrayList<>();
    private HostedCluster cluster;

    @AfterEach
    void stop() {
        leaderless.complete(null);
        sinks.forEach(ChangeSink::close);
        cluster.close();
    }

    @OnServers(MARIADB)
    @InLongRound(MARIADB)
    void eachEndsOnEveryPartitionAsItEndedElsewhere(ServerKind unused) {
        cluster = new HostedCluster(3);
        Case survivor = new Case("survivor", false);
        Case restarted = new Case("restarted", false);
        Case aborted = new Case("aborted", false);
        Case checkpoint = new Case("checkpoint", true);
        Case spoiled = new Case("spoiled", false);
        Case forgotten = new Case("forgotten", true);
        Case renumbered = new Case("renumbered", false);
        List<Case> all = List.of(survivor, restarted, aborted, checkpoint, spoiled, forgotten, renumbered);
        all.forEach(Case::hold);

        cluster.broker(VICTIM).kill();
        Await.until(
                "the leader to be missed",
                () -> cluster.partitions(List.of(survivor.fragile))
                        .allMatch(each -> each.leader() == null || each.leader().isEmpty()));
        aborted.fence();
        leaderless.complete(null);
        for (Case each : all) {
            assertThatThrownBy(each.held::join).as(each.id).hasCauseInstanceOf(TransientException.class);
        }
        cluster.broker(VICTIM).start();
        cluster.awaitPreferredLeaders();
        assertThat(all).allMatch(Case::hangs);

        survivor.retry();
        survivor.assertGoesOn();
        for (Case each : List.of(restarted, checkpoint)) {
            assertThat(each.restart().get("position")).containsExactly(2);
            each.assertGoesOn();
        }
        assertThat(aborted.restart().get("position")).containsExactly(1);
        aborted.retry();
        aborted.assertGoesOn();

        spoiled.loseDuringRepair();
        spoiled.assertStopsUntilSet();

        forgotten.fence();
        forgotten.assertStopsUntilSet();

        if (Boolean.getBoolean("epochs")) { // Spending them takes minutes.
            // With the right to read, the sink is told whose transaction is open, and must know its old id for its own.
            cluster.allowReading(renumbered.topic);
            renumbered.spendEpochs();
            assertThatThrownBy(renumbered::restart).hasMessageContaining("kafka-transactions.sh");
            renumbered.abortByHand();
            renumbered.assertStopsUntilSet();
        }
    }

    private static Batch at(int position, ChangeEvent... events) {
        return new MemoryBatch(List.of(events), List.of(new CheckpointEntry("position", new byte[] {(byte) position})));
    }

    private final class Case {
        final Items items = new Items();
        final Batch first = at(1, items.insert(1, "before"));
        final Batch second = at(2, items.insert(2, "hanging"));
        final String name;
        final String id;
        final String topic;
        final String state;
        final String fragile;
        CheckpointingSink sink;
        CompletableFuture<?> held;

        Case(String name, boolean stateIsFragile) {
            this.name = name;
            id = "tailrace.db1." + name;
            topic = "db1." + name;
            state = id + ".state";
            fragile = stateIsFragile ? state : topic;
            create(topic, Map.of());
            create(state, Map.of("cleanup.policy", "compact"));
            restart();
            deliver(sink, first);
        }

        /** Returns once the fragile topic has its records, and the transaction is still open. */
        void hold() {
            CompletableFuture<Void> reached = new CompletableFuture<>();
            long before = end(IsolationLevel.READ_UNCOMMITTED);
            (fragile.equals(state) ? Tripwire.BEFORE_COMMIT : Tripwire.BEFORE_STAMP).set(() -> {
                reached.complete(null);
                leaderless.join();
            });
            held = sink.write(second).toCompletableFuture();
            Await.until("the records", () -> reached.isDone() && end(IsolationLevel.READ_UNCOMMITTED) > before);
        }

        boolean hangs() {
            return end(IsolationLevel.READ_COMMITTED) < end(IsolationLevel.READ_UNCOMMITTED);
        }

        Checkpoint restart() {
            if (sink != null) {
                sink.close();
                sinks.remove(sink);
            }
            Map<String, Object> producer = new HashMap<>(HostedCluster.passwordLogin());
            producer.putAll(Map.of(
                    "interceptor.classes", Tripwire.class.getName(), "linger.ms", 0, "delivery.timeout.ms", 60_000));
            sink = (CheckpointingSink) MapSettings.create(
                    new KafkaSinkProvider(),
                    name,
                    Map.of(
                            "bootstrap-servers",
                            cluster.servers(),
                            "server-name",
                            "db1",
                            "topic",
                            topic,
                            "producer",
                            producer));
            sinks.add(sink);
            sink.open();
            return sink.takeOver();
        }

        void retry() {
            deliver(sink, second);
        }

        /** An abort comes next, which would take records with it that still hung. */
        void assertGoesOn() {
            Batch third = at(3, items.insert(3, "after"));
            long before = endOf(topic, IsolationLevel.READ_UNCOMMITTED);
            Tripwire.BEFORE_STAMP.set(() -> {
                Await.until("the record", () -> endOf(topic, IsolationLevel.READ_UNCOMMITTED) > before);
                fence();
            });
            assertThatThrownBy(() -> deliver(sink, third)).isInstanceOf(TransientException.class);
            deliver(sink, third);

            assertThat(Records.committed(cluster.broker(1), topic))
                    .as(name)
                    .map(record ->
                            Records.json(record.value()).at("/after/name").asText())
                    .containsExactly("before", "hanging", "after");
        }

        /** As if a process had died in the middle of its repair, and Kafka had timed that transaction out. */
        void loseDuringRepair() {
            String stamp = Records.committed(cluster.broker(1), state).stream()
                    .filter(record -> record.key().contains("/stamp/"))
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .value();
            Map<String, Object> settings =
                    new HashMap<>(Map.of("bootstrap.servers", cluster.broker(1).address()));
            try (var notes = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
                notes.send(new ProducerRecord<>(state, id + ":1/progress/", "MARKING " + stamp));
            }
            abortByHand();
            fence();
        }

        void assertStopsUntilSet() {
            for (int start = 0; start < 2; start++) {
                assertThatThrownBy(() -> restart().get("position")).hasMessageContaining("tailrace checkpoint set");
            }
            deliver(sink, at(1));
            assertThat(restart().get("position")).containsExactly(1);
        }

        /** Tells the producer id. The coordinator forgets how the last transaction ended. */
        long fence() {
            return Unchecked.get(() ->
                    cluster.admin.fenceProducers(List.of(id)).producerId(id).get());
        }

        void spendEpochs() {
            long old = fence();
            while (fence() == old) {
                // Each spends one of 32,766.
            }
        }

        void abortByHand() {
            Unchecked.run(() ->
                    cluster.admin.abortTransaction(hangingTransaction()).all().get());
        }

        private AbortTransactionSpec hangingTransaction() {
            TopicPartition partition = new TopicPartition(fragile, 0);
            ProducerState producer = Unchecked.get(() -> cluster.admin
                            .describeProducers(List.of(partition))
                            .partitionResult(partition)
                            .get())
                    .activeProducers()
                    .get(0);
            return new AbortTransactionSpec(
                    partition,
                    producer.producerId(),
                    (short) producer.producerEpoch(),
                    producer.coordinatorEpoch().orElse(0));
        }

        private void create(String name, Map<String, String> config) {
            NewTopic wanted = new NewTopic(name, Map.of(0, List.of(name.equals(fragile) ? VICTIM : 1))).configs(config);
            Unchecked.run(
                    () -> cluster.admin.createTopics(List.of(wanted)).all().get());
        }

        private long end(IsolationLevel isolation) {
            return endOf(fragile, isolation);
        }

        private long endOf(String name, IsolationLevel isolation) {
            TopicPartition partition = new TopicPartition(name, 0);
            return Unchecked.get(() -> cluster.admin
                            .listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(isolation))
                            .partitionResult(partition)
                            .get())
                    .offset();
        }
    }
}
