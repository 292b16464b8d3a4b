package dev.tailrace.it.kafka;

import static dev.tailrace.it.kafka.Records.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Arrivals;
import dev.tailrace.contract.ChangeSinkContract;
import dev.tailrace.contract.CheckpointingSinkContract;
import dev.tailrace.contract.Items;
import dev.tailrace.contract.MemoryBatch;
import dev.tailrace.contract.MemoryRow;
import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.change.ChangeType;
import dev.tailrace.domain.change.RowChange;
import dev.tailrace.domain.change.Transaction;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TailraceException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.sink.Batch;
import dev.tailrace.domain.sink.ChangeSink;
import dev.tailrace.domain.sink.CheckpointingSink;
import dev.tailrace.domain.sink.SinkProvider;
import dev.tailrace.domain.table.Table;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.it.net.Ports;
import dev.tailrace.it.server.Authority;
import dev.tailrace.it.support.Await;
import dev.tailrace.it.support.Programs;
import dev.tailrace.sink.kafka.KafkaSinkProvider;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sink against a real broker, with a fault at each step of a commit. */
class KafkaSinkIT extends BrokerFixture {
    @TempDir
    Path folder;

    @Nested
    class AtLeastOnce extends ChangeSinkContract {
        AtLeastOnce() {
            settings.put("delivery", "at-least-once");
        }

        @Override
        protected SinkProvider provider() {
            return new KafkaSinkProvider();
        }

        @Override
        protected Map<String, ?> settings() {
            return settings;
        }

        @Override
        protected void readBack(Arrivals arrivals) {
            readItems(arrivals);
        }

        @Override
        protected Optional<AutoCloseable> breakDestination() {
            return outage();
        }

        @Test
        void oversizedRecordsGoToTheDeadLetterFileAndNoOthersDo() {
            assertOnlyOversizedAreLeftOut(items, batch -> deliver(start(), batch));
        }

        @Test
        void aTopicOfManyPartitionsGetsSmallBatchesAndLosesNothing() throws Exception {
            settings.put("new-topics", Map.of("partitions", 33));
            ChangeSink sink = start();

            assertBatchesShrink(items, batch -> deliver(sink, batch));

            assertEachChangeArrivedOnce();
        }
    }

    @Nested
    class ExactlyOnce extends CheckpointingSinkContract {
        @Override
        protected SinkProvider provider() {
            return new KafkaSinkProvider();
        }

        @Override
        protected Map<String, ?> settings() {
            return settings;
        }

        @Override
        protected void readBack(Arrivals arrivals) {
            readItems(arrivals);
        }

        @Override
        protected Optional<AutoCloseable> breakDestination() {
            return outage();
        }

        @Test
        void aCommitWhoseAnswerIsLostIsNotRepeated() throws Exception {
            // So that all records travel in one request.
            producer.put("linger.ms", 5000);
            // Otherwise the producer would reconnect and ask again by itself.
            producer.putAll(Map.of("reconnect.backoff.ms", 60_000, "reconnect.backoff.max.ms", 60_000));
            ChangeSink sink = start();
            deliver(sink, at(1, items.insert(1, "first")));
            Batch batch = at(2, items.update(1, 1, "once"));
            Tripwire.BEFORE_COMMIT.set(() -> PROXY.cutAfter(0));

            assertThatThrownBy(() -> deliver(sink, batch)).isInstanceOf(TransientException.class);
            assertEachChangeArrivedOnce();
            deliverWithRetries(sink, batch);
            deliver(sink, at(3, items.update(1, 1, "next")));

            assertEachChangeArrivedOnce();
        }

        @Test
        void aTopicOfManyPartitionsGetsSmallBatchesAndLosesNothing() throws Exception {
            settings.put("new-topics", Map.of("partitions", 33));
            ChangeSink sink = start();

            assertBatchesShrink(items, batch -> deliver(sink, batch));

            assertEachChangeArrivedOnce();
        }

        @Test
        void eachTopicKeepsItsOrderWhetherItsEventsWaitForTheCommitOrNot() {
            Random random = new Random(8);
            List<RowChange> rows = IntStream.range(0, 15_000)
                    .mapToObj(row -> in("shop", row % 3 > 0 ? "busy" : "rare" + random.nextInt(70), row))
                    .toList();
            settings.put("new-topics", Map.of("partitions", 1));

            ChangeSink sink = start();

            // The rest arrive while the first waits for its new topics, so they share a commit.
            IntStream.range(0, 10)
                    .mapToObj(part -> sink.write(at(
                                    part,
                                    rows.subList(1500 * part, 1500 * (part + 1)).toArray(ChangeEvent[]::new)))
                            .toCompletableFuture())
                    .toList()
                    .forEach(CompletableFuture::join);

            assertEachTopicHoldsItsOwn(rows);
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aFailedLookUpWithOneTopicSentAndAnotherQueuedLosesAndRepeatsNothing(boolean restarted) throws Exception {
            List<RowChange> rows = IntStream.range(0, 3001)
                    .mapToObj(row -> in("shop", row == 3000 ? "late" : row % 10 > 0 ? "busy" : "rare", row))
                    .toList();
            Batch first = at(1, rows.subList(0, 3000).toArray(ChangeEvent[]::new));
            Batch second = at(2, rows.get(3000));
            settings.put("new-topics", Map.of("partitions", 1));
            ChangeSink sink = start();
            Tripwire.BEFORE_ROW.set(() -> {
                sink.write(second);
                PROXY.freeze();
            });

            try (AutoCloseable outage = PROXY::thaw) {
                assertThatThrownBy(() -> deliver(sink, first)).isInstanceOf(TransientException.class);
            }
            ChangeSink next = restarted ? start() : sink;
            deliverWithRetries(next, first);
            deliverWithRetries(next, second);

            assertEachTopicHoldsItsOwn(rows);
        }

        @Test
        void rowsThatStopCompressingDoNotMakeABatchTooLargeForGood() throws Exception {
            settings.put("new-topics", Map.of("partitions", 1));
            ChangeSink sink = start();
            // The producer sizes a batch by how well the earlier ones shrank, and learns that slowly.
            for (int id = 0; id < 200; id++) {
                deliver(sink, at(1, items.insert(id, "x".repeat(20_000))));
            }

            deliver(
                    sink,
                    at(
                            2,
                            IntStream.range(200, 3000)
                                    .mapToObj(id -> items.insert(id, noise(id + 2000)))
                                    .toArray(ChangeEvent[]::new)));

            assertEachChangeArrivedOnce();
        }

        @Test
        void aTransactionThatTimesOutIsNotMistakenForFencing() throws Exception {
            producer.put("transaction.timeout.ms", 2000);
            ChangeSink sink = start();
            Batch batch = at(1, items.insert(1, "late"));
            Tripwire.BEFORE_STAMP.set(
                    () -> Await.until("the abort", () -> transactionState() == TransactionState.COMPLETE_ABORT));

            assertThatThrownBy(() -> deliver(sink, batch))
                    .isInstanceOf(TransientException.class)
                    .hasMessageContaining("transaction.timeout.ms");
            deliverWithRetries(sink, batch);

            assertEachChangeArrivedOnce();
        }

        @Test
        void aTakeoverInTheMiddleOfACommitAbortsItAndTheOldSinkNeverFencesBack() throws Exception {
            ChangeSink old = start();
            deliver(old, at(1, items.insert(1, "old")));
            Batch batch = at(2, items.insert(2, "contested"));
            CompletableFuture<ChangeSink> standby = new CompletableFuture<>();
            Tripwire.BEFORE_STAMP.set(() -> standby.complete(start()));

            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> deliver(old, batch))
                        .isExactlyInstanceOf(TailraceException.class)
                        .hasMessageContaining("Another process has taken over");
            }
            deliver(standby.join(), batch);

            assertEachChangeArrivedOnce();
        }

        @Test
        void theCheckpointCanBeShownWhileTheSinksOwnCommitIsStuck() {
            ChangeSink sink = start();
            deliver(sink, at(1));
            CompletableFuture<Checkpoint> shown = new CompletableFuture<>();
            Tripwire.BEFORE_COMMIT.set(() -> {
                try (CheckpointingSink reader = (CheckpointingSink) newSink()) {
                    shown.complete(reader.storedCheckpoint());
                }
            });

            deliver(sink, at(2));

            assertThat(shown).isCompletedWithValueMatching(stored -> stored.get("position")[0] == 1);
        }

        @Test
        void aStrangersOpenTransactionDoesNotHideTheLatestCheckpoint() {
            ChangeSink sink = start();
            deliver(sink, at(1));
            Map<String, Object> own = Map.of("bootstrap.servers", BROKER.address(), "transactional.id", "stranger");
            try (var stranger = new KafkaProducer<>(own, new StringSerializer(), new StringSerializer());
                    CheckpointingSink reader = (CheckpointingSink) newSink()) {
                stranger.initTransactions();
                stranger.beginTransaction();
                stranger.send(new ProducerRecord<>(stateTopic, "another/1/stamp/0/", "theirs"));
                stranger.flush();
                deliver(sink, at(2));

                assertThatThrownBy(reader::storedCheckpoint)
                        .isInstanceOf(TransientException.class)
                        .hasMessageContaining("a transaction is open");
                stranger.commitTransaction();
                assertThat(reader.storedCheckpoint().get("position")).containsExactly(2);
            }
        }

        @Test
        void oversizedRecordsGoToTheDeadLetterFileAndNoOthersDo() {
            assertOnlyOversizedAreLeftOut(items, batch -> deliver(start(), batch));
        }

        @Test
        void withoutADeadLetterFileAnOversizedRecordStopsTheSinkShortOfItsBatch() {
            Batch batch = at(1, items.insert(1, "small"), items.insert(2, noise(2_000_000)));

            assertThatThrownBy(() -> deliver(start(), batch))
                    .isExactlyInstanceOf(TailraceException.class)
                    .hasMessageContainingAll(topic, "0-1-2", "max.message.bytes", "dead-letter");

            assertThat(Records.committed(BROKER, topic)).isEmpty();
            assertThat(((CheckpointingSink) start()).storedCheckpoint().keys()).isEmpty();
        }

        @Test
        void aStateTopicThatWouldExpireIsRefused() {
            createTopic(stateTopic, Map.of("cleanup.policy", "compact,delete"));

            assertThatThrownBy(this::start).hasMessageContainingAll(stateTopic, "would expire");
        }

        @Test
        void aMissingTopicIsNamedIfItMayNotBeCreated() {
            settings.put("new-topics", Map.of("create", false));
            assertThatThrownBy(this::start).hasMessageContainingAll(stateTopic, "cleanup.policy=compact");

            createTopic(stateTopic, Map.of("cleanup.policy", "compact"));
            assertThatThrownBy(() -> deliver(start(), at(1, items.insert(1, "homeless"))))
                    .isExactlyInstanceOf(TailraceException.class)
                    .hasMessageContainingAll(topic, "does not exist");
        }

        @Test
        void aNameThatKafkaTakesForAnothersStopsTheSinkWithTheRemedy() {
            createTopic(server + ".shop_items", Map.of());

            assertThatThrownBy(() -> deliver(start(), at(1, items.insert(1, "x"))))
                    .isExactlyInstanceOf(TailraceException.class)
                    .hasMessageContainingAll(topic, server + ".shop_items", "in topics");
        }

        @Test
        void tablesThatATemplateConfusesAreNotMergedEvenAcrossRuns() {
            settings.put("topic", "{server}.{database}-{table}");
            deliver(start(), at(1, in("a-b", "c")));
            stopSinks();

            assertThatThrownBy(() -> deliver(start(), at(2, in("a", "b-c"))))
                    .hasMessageContainingAll("a-b.c", "a.b-c", "would share");
        }

        @Test
        void saslAndTlsReachEveryClientAndAWrongPasswordIsNeitherRetriedNorShown() throws Exception {
            String login =
                    "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"cdc\" password=\"%s\";";
            settings.put("bootstrap-servers", Ports.HOST + ":" + SECURE);
            producer.putAll(Map.of(
                    "security.protocol", "SASL_SSL",
                    "sasl", Map.of("mechanism", "PLAIN"),
                    "ssl.truststore.type", "PEM",
                    "ssl.truststore.location", Authority.shared().certificate(),
                    "sasl.jaas.config", login.formatted("wrong-secret")));
            assertThatThrownBy(this::start)
                    .isExactlyInstanceOf(TailraceException.class)
                    .hasMessageContaining("sasl settings")
                    .hasMessageNotContaining("secret");

            producer.put("sasl.jaas.config", login.formatted(PASSWORD));
            deliver(start(), at(1, items.insert(1, "private")));
            assertEachChangeArrivedOnce();
        }
    }

    /** Some are over the topic's limit, and one is over the producer's. */
    private void assertOnlyOversizedAreLeftOut(Items items, Consumer<Batch> sink) {
        Path file = folder.resolve("dead.jsonl");
        settings.put("dead-letter", file);
        producer.put("max.request.size", 500_000);
        createTopic(topic, Map.of("max.message.bytes", "20000"));
        Map<Integer, Integer> sizes = Map.of(100, 50_000, 101, 50_000, 200, 600_000, 2500, 50_000);

        sink.accept(at(
                1,
                IntStream.rangeClosed(1, 2500)
                        .mapToObj(row -> items.insert(row, noise(sizes.getOrDefault(row, 500))))
                        .toArray(ChangeEvent[]::new)));

        assertThat(Programs.text(file)
                        .lines()
                        .map(line -> json(line).at("/event/after/id").asInt()))
                .containsExactlyInAnyOrderElementsOf(sizes.keySet());
        assertThat(Records.committed(BROKER, topic).stream()
                        .map(record -> json(record.key()).get("id").asInt()))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 2500)
                        .boxed()
                        .filter(row -> !sizes.containsKey(row))
                        .toList());
    }

    private static void assertBatchesShrink(Items items, Consumer<Batch> sink) {
        Random random = new Random(33);
        sink.accept(at(1, items.churn(random, 100).toArray(ChangeEvent[]::new)));
        assertThat(Tripwire.LATEST_BATCH_SIZE).hasValue(512 << 10);

        sink.accept(at(2, items.churn(random, 5000).toArray(ChangeEvent[]::new)));

        assertThat(Tripwire.LATEST_BATCH_SIZE).hasValue(16 << 10);
    }

    private static Batch at(int position, ChangeEvent... events) {
        return new MemoryBatch(List.of(events), List.of(new CheckpointEntry("position", new byte[] {(byte) position})));
    }

    private static RowChange in(String database, String name) {
        return in(database, name, 1);
    }

    /** The id is the event's index too. */
    private static RowChange in(String database, String name, long id) {
        Table table = new Table(new TableName(database, name), Items.TABLE.columns(), Items.TABLE.primaryKey(), true);
        Transaction transaction = new Items().insert(1, "").transaction();
        return new RowChange(
                ChangeType.INSERT, table, null, MemoryRow.of(table, id, ""), null, transaction, 0, id, 0, true);
    }

    /** Text that compression cannot shrink much. */
    private static String noise(int length) {
        byte[] bytes = new byte[length * 3 / 4];
        new Random(length).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
