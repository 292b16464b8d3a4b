package dev.tailrace.connect.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.contract.Items;
import dev.tailrace.domain.checkpoint.Checkpoint;
import dev.tailrace.domain.checkpoint.CheckpointEntry;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.position.Position;
import dev.tailrace.engine.checkpoint.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WriteAheadLogTest {
    private final MemoryTopic topic = new MemoryTopic();
    private final AtomicLong clock = new AtomicLong();
    private final Items items = new Items();
    private long rows;

    @Test
    void theStartIsStoredBeforeConnectHasAnyOffset() {
        start(null, 1);

        assertThat(stateAt(null)).isEqualTo("1");
    }

    @Test
    void theCheckpointIsThatOfWhicheverOffsetWasCommitted() {
        WriteAheadLog log = start(null, 1);
        Offset second = row(log, 2, "second");
        silent(log, 3, "third");
        Offset fourth = row(log, 4, null);
        row(log, 5, "fifth");

        assertThat(stateAt(null)).isEqualTo("1");
        assertThat(stateAt(second)).isEqualTo("2 second");
        assertThat(stateAt(fourth)).isEqualTo("4 third");
    }

    @Test
    void thePositionMovesWithoutRecordsButNeverPastOneThatKafkaLacks() {
        WriteAheadLog log = start(null, 1);
        Offset sent = row(log, 2, null);
        silent(log, 3, null);
        tick(log, 1);
        assertThat(storedPosition()).isEqualTo(1);

        log.report(sent);
        tick(log, 1);

        assertThat(stateAt(null)).isEqualTo("3");
        assertThat(stateAt(sent)).isEqualTo("3");
        assertThat(topic.values).containsOnlyKeys("entry/position");
    }

    @Test
    void entriesWithoutRecordsStoreNoStepsHoweverLongConnectTakesToReport() {
        WriteAheadLog log = start(null, 1);
        Offset sent = row(log, 2, null);
        for (int position = 3; position <= 100; position++) {
            silent(log, position, "at " + position);
            tick(log, 1);
        }
        assertThat(topic.values).containsOnlyKeys("entry/position", StoreKeys.step(sent.run(), sent.step()));

        log.report(sent);
        log.close();
        assertThat(stateAt(sent)).isEqualTo("100 at 100");
    }

    @Test
    void aRecordReportedOutOfTurnWaitsForThoseBeforeIt() {
        WriteAheadLog log = start(null, 1);
        row(log, 2, null);
        log.report(row(log, 3, "third"));
        log.close();

        assertThat(stateAt(null)).isEqualTo("1");
    }

    @Test
    void aZombiesLateOffsetCannotTakeThePositionBackUnderANewerSchema() {
        Offset zombies = row(start(null, 1), 2, "second");
        WriteAheadLog successor = start(null, 1);
        successor.report(row(successor, 3, "third"));
        successor.close();

        assertThat(stateAt(zombies)).isEqualTo("3 third");
        assertThat(topic.values).containsOnlyKeys("entry/position", "entry/schema");
    }

    @Test
    void aZombieThatStartsLateLeavesTheStepsThatItsSuccessorMayStillCommit() {
        Offset inFlight = row(start(null, 1), 3, "third");
        WriteAheadLog zombie = start(null, 1);
        silent(zombie, 2, "second");
        tick(zombie, 1);

        assertThat(stateAt(inFlight)).isEqualTo("3 third");
    }

    @Test
    void stepsThatWereNeverCommittedHoldThePositionOnlyForAWhile() {
        row(start(null, 1), 2, null);
        WriteAheadLog next = start(null, 1);
        silent(next, 3, null);
        tick(next, TimeUnit.NANOSECONDS.toSeconds(WriteAheadLog.UNCOMMITTED_GRACE_NANOS));

        assertThat(storedPosition()).isEqualTo(3);
        assertThat(topic.values).containsOnlyKeys("entry/position");
    }

    @Test
    void aStepWhoseCommitWasNotConfirmedIsReplacedByItsRetry() {
        WriteAheadLog log = start(null, 1);
        topic.failuresToCome = 1;
        assertThatThrownBy(() -> row(log, 2, "second")).isInstanceOf(TransientException.class);

        log.report(row(log, 2, "second"));
        log.close();

        assertThat(stateAt(null)).isEqualTo("2 second");
        assertThat(topic.values).containsOnlyKeys("entry/position", "entry/schema");
    }

    @Test
    void anOffsetWithoutItsCheckpointNeverFallsBackToTheStart() {
        Offset committed = row(start(null, 1), 2, null);
        topic.values.clear();

        assertThatThrownBy(() -> topic.open(committed)).hasMessageContainingAll("0-1-1", "checkpoint is gone");
    }

    @Test
    void laterFormatsAreRefused() {
        Offset committed = row(start(null, 1), 2, null);
        topic.values.get(StoreKeys.step(committed.run(), committed.step()))[0] = 2;
        Map<String, Object> later = new HashMap<>(committed.toMap());
        later.put("format", 2);

        assertThat(Offset.parse(committed.toMap())).isEqualTo(committed);
        assertThatThrownBy(() -> Offset.parse(later)).hasMessageContaining("unknown format");
        assertThatThrownBy(() -> topic.open(committed)).hasMessageContaining("unknown format");
    }

    private WriteAheadLog start(Offset committed, long position) {
        WriteAheadLog log = new WriteAheadLog(topic.store(), () -> committed, clock::get);
        silent(log, position, null);
        return log;
    }

    private Offset row(WriteAheadLog log, long position, String schema) {
        StepBuilder builder = log.nextStep();
        Offset offset = builder.next(items.insert(rows++, "row"), true);
        log.append(builder, entries(position, schema));
        return offset;
    }

    private static void silent(WriteAheadLog log, long position, String schema) {
        log.append(log.nextStep(), entries(position, schema));
    }

    private static List<CheckpointEntry> entries(long position, String schema) {
        CheckpointEntry progress =
                new Progress(new Position(null, new FilePosition("binlog.000001", position), "a"), List.of()).toEntry();
        return schema == null
                ? List.of(progress)
                : List.of(new CheckpointEntry("schema", schema.getBytes(UTF_8)), progress);
    }

    private void tick(WriteAheadLog log, long seconds) {
        clock.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
        log.commitIfDue();
    }

    private long storedPosition() {
        return Progress.in(new RecoveredCheckpoint(topic.values, null))
                .position()
                .file()
                .offset();
    }

    private String stateAt(Offset committed) {
        Checkpoint checkpoint = topic.open(committed).checkpoint();
        String schema = checkpoint.keys().contains("schema") ? " " + new String(checkpoint.get("schema"), UTF_8) : "";
        return Progress.in(checkpoint).position().file().offset() + schema;
    }
}
