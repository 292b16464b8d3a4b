package dev.tailrace.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.connect.checkpoint.MemoryTopic;
import dev.tailrace.connect.checkpoint.Offset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays a worker that stops after any record, even amid a batch or a huge transaction. */
@Timeout(60)
class RunningStreamTest {
    private MemoryTopic topic = new MemoryTopic();
    private final List<Long> inKafka = new ArrayList<>();
    private Offset committed;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void whicheverOffsetCommitsWithItsRecordsEachChangeComesOnce(long seed) throws InterruptedException {
        Random random = new Random(seed);
        ShuffledLog log = new ShuffledLog(random);
        while (inKafka.size() < log.rows()) {
            try (RunningStream stream = start(log)) {
                List<SourceRecord> written =
                        write(stream, Math.min(log.rows() - inKafka.size(), 1 + random.nextInt(70)));
                committed = offsetOf(written.get(written.size() - 1));
                written.subList(0, random.nextInt(written.size() + 1))
                        .forEach(record -> stream.report(record, record.topic()));
            }
        }

        assertThat(inKafka).containsExactlyInAnyOrderElementsOf(idsOf(log));
        try (RunningStream stream = start(log)) {
            assertThat(stream.poll()).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void whicheverOldOffsetIsCommittedLastNoChangeIsLost(long seed) throws InterruptedException {
        Random random = new Random(seed);
        ShuffledLog log = new ShuffledLog(random);
        List<SourceRecord> everWritten = new ArrayList<>();
        while (new HashSet<>(inKafka).size() < log.rows()) {
            try (RunningStream stream = start(log)) {
                long missing = log.rows() - new HashSet<>(inKafka).size();
                List<SourceRecord> written = write(stream, Math.min(missing, 1 + random.nextInt(150)));
                written.stream()
                        .filter(record -> random.nextInt(100) > 0)
                        .forEach(record -> stream.report(record, record.topic()));
                everWritten.addAll(written);
                boolean zombie = random.nextBoolean();
                committed =
                        offsetOf(everWritten.get(zombie ? random.nextInt(everWritten.size()) : everWritten.size() - 1));
            }
        }

        assertThat(inKafka).hasSameElementsAs(idsOf(log));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void soDoesEachBeginAndEndAndRowsKeepTheirNumbers(long seed) throws InterruptedException {
        Random random = new Random(seed);
        ShuffledLog log = new ShuffledLog(random);
        List<String> uninterrupted = new ArrayList<>();
        try (RunningStream stream = start(log, "transaction-metadata=true")) {
            long others = 0;
            // The last of all is an END.
            while (others < log.rows()
                    || !uninterrupted.get(uninterrupted.size() - 1).contains("status=END")) {
                for (SourceRecord record : poll(stream)) {
                    uninterrupted.add(summary(record));
                    others += record.topic().endsWith(".transaction") ? 0 : 1;
                }
            }
        }
        topic = new MemoryTopic();

        List<String> interrupted = new ArrayList<>();
        while (interrupted.size() < uninterrupted.size()) {
            try (RunningStream stream = start(log, "transaction-metadata=true")) {
                List<SourceRecord> polled = poll(stream);
                List<SourceRecord> written = polled.subList(0, 1 + random.nextInt(polled.size()));
                written.forEach(record -> interrupted.add(summary(record)));
                committed = offsetOf(written.get(written.size() - 1));
            }
        }

        assertThat(interrupted).containsExactlyInAnyOrderElementsOf(uninterrupted);
    }

    @Test
    void aCommitOfAllThatWasDispatchedVouchesForDroppedRecordsButNotForTheLastPoll() throws InterruptedException {
        ShuffledLog log = new ShuffledLog(new Random(1));
        List<Long> dropped;
        try (RunningStream stream = start(log)) {
            dropped = poll(stream).stream().map(RunningStreamTest::idOf).toList();
            poll(stream);
            stream.reportCommit(() -> true);
            poll(stream);
            stream.reportCommit(() -> false);
        }

        try (RunningStream stream = start(log)) {
            write(stream, log.rows() - dropped.size());
        }
        assertThat(inKafka).doesNotContainAnyElementsOf(dropped);
    }

    @Test
    void aNewTaskStartsWhileItsServerIsDownAndFollowsItLater() throws InterruptedException {
        ShuffledLog log = new ShuffledLog(new Random(1));
        log.down = true;
        try (RunningStream stream = start(log)) {
            assertThat(stream.poll()).isNull();

            log.down = false;

            assertThat(poll(stream)).isNotEmpty();
        }
    }

    private RunningStream start(ShuffledLog log, String... settings) {
        RunningStream stream = new RunningStream(
                "test",
                log,
                topic.open(committed),
                LeastSettings.messages(settings),
                new Truncates((name, exists) -> 1, false));
        stream.awaitStart();
        return stream;
    }

    /** Waits for this many records, and forgets the rest of the last poll. A lost change makes it time out. */
    private List<SourceRecord> write(RunningStream stream, long count) throws InterruptedException {
        List<SourceRecord> polled = new ArrayList<>();
        while (polled.size() < count) {
            polled.addAll(poll(stream));
        }
        List<SourceRecord> written = polled.subList(0, (int) count);
        written.forEach(record -> inKafka.add(idOf(record)));
        return written;
    }

    private static List<SourceRecord> poll(RunningStream stream) throws InterruptedException {
        List<SourceRecord> records = stream.poll();
        return records == null ? poll(stream) : records;
    }

    private static Offset offsetOf(SourceRecord record) {
        return Offset.parse(record.sourceOffset());
    }

    private static long idOf(SourceRecord record) {
        Struct key = (Struct) record.key();
        return key.schema().field("id") == null
                ? Long.parseLong(((Struct) record.value()).getString("ddl").replaceAll("\\D", ""))
                : key.getInt64("id");
    }

    private static String summary(SourceRecord record) {
        Struct value = (Struct) record.value();
        if (record.topic().endsWith(".transaction")) {
            return value.toString();
        }
        return idOf(record) + " " + (value.schema().field("transaction") == null ? "" : value.get("transaction"));
    }

    private static List<Long> idsOf(ShuffledLog log) {
        return LongStream.range(0, log.rows()).boxed().toList();
    }
}
