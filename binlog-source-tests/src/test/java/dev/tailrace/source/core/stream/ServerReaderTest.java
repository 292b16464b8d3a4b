package dev.tailrace.source.core.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.position.Position;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.ServerGroup;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.stream.Boundary;
import dev.tailrace.domain.stream.ChangeStream;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.domain.stream.LogReader;
import dev.tailrace.domain.stream.StreamItem;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.FakeSink;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnNewerRecordings;
import dev.tailrace.fake.OnThreeRecordings;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ServerReaderTest {
    private FakeServer server;
    private FakeSink sink;

    @OnEachRecording
    void aLiveReaderGivesEachStepsChangesAndStandsWhereTheServerDoes(Recording recording) {
        follow(recording, "create", new Start.Earliest());
        for (Recording.Step step : recording.steps()) {
            server.runThrough(step.name());
            sink.catchUp();

            assertThat(sink.changes()).isEqualTo(Script.changes("create", step.name()));
            assertThat(sink.position().file().file()).isEqualTo(step.file());
            assertThat(sink.position().gtids())
                    .isEqualTo(recording.hasGtids() ? recording.parseGtids(step.gtids()) : null);
        }
    }

    @OnThreeRecordings
    void aStartInThePastGivesExactlyTheRest(Recording recording) {
        List<Recording.Step> steps = recording.steps();
        for (int i = 0; !steps.get(i).name().equals("truncate"); i++) {
            Recording.Step passed = steps.get(i);
            Start start = recording.hasGtids() && i % 2 == 0
                    ? new Start.AfterGtids(passed.gtids())
                    : new Start.AtOffset(passed.end());
            try (FakeSink late = follow(recording, "truncate", start)) {
                assertThat(late.catchUp().changes())
                        .as("%s", start)
                        .isEqualTo(Script.changes(steps.get(i + 1).name(), "truncate"));
            }
        }
    }

    @OnEachRecording
    void aBoundaryComesFirstAndIdlenessBeforeAWait(Recording recording) {
        follow(recording, "first rotation", new Start.Latest());
        try (ChangeStream stream = stream(sink.request());
                ChangeStream.Reading reading = stream.connect(null, null)) {
            LogReader reader = reading.reader();
            assertThat(reader.next()).isInstanceOf(StreamItem.Connected.class);
            assertThat(reader.place()).isNull();
            assertThat(reader.next()).isInstanceOf(Boundary.class);
            server.runThrough("insert");

            Boundary end = ((CommittedTransaction) reader.next()).skip(statement -> {});

            assertThat(end.position().file()).isEqualTo(server.endOfLog());
            assertThat(reader.place().position()).isEqualTo(end.position());
            assertThat(reader.next()).isInstanceOf(StreamItem.Idle.class);
            assertThat(reader.next()).isInstanceOf(StreamItem.EndOfLog.class);
        }
    }

    @OnEachRecording
    void aRunThatEndsStopsAtWhatWasLoggedWhenItConnected(Recording recording) {
        follow(recording, "insert", new Start.Earliest());
        ChangeRequest endless = sink.request();
        List<String> changes = new ArrayList<>();
        try (ChangeStream stream = stream(new ChangeRequest(
                        endless.selection(), endless.start(), null, endless.checkpoint(), true, endless.snapshots()));
                ChangeStream.Reading reading = stream.connect(null, null)) {
            server.runThrough("savepoint");

            StreamItem item;
            do {
                item = reading.reader().next();
                if (item instanceof CommittedTransaction transaction) {
                    transaction.decode((change, size) -> changes.add(Script.spell(change)));
                }
            } while (!(item instanceof StreamItem.CaughtUp));
        }
        assertThat(changes).isEqualTo(Script.changes("create", "insert"));
    }

    @OnThreeRecordings
    void reconnectingAtEveryEventRepeatsAndLosesNothing(Recording recording) {
        assertSurvivesCuts(recording, FakeSink::reconnect);
    }

    @OnEachRecording
    void restartingAtEveryEventRepeatsAndLosesNothing(Recording recording) {
        assertSurvivesCuts(recording, FakeSink::restart);
    }

    private void assertSurvivesCuts(Recording recording, Consumer<FakeSink> remedy) {
        follow(recording, Script.LAST_SMALL_STEP, new Start.Earliest());
        server.events().forEach(server::cutReaderBefore);

        assertThat(sink.catchUpThroughCuts(remedy)).isGreaterThan(100);
        assertThat(sink.changes()).isEqualTo(Script.changes("create", Script.LAST_SMALL_STEP));
    }

    @OnEachRecording
    void aQuietReaderMovesToANewFileAndSoOutlivesAPurge(Recording recording) {
        follow(recording, "truncate", new Start.Latest()).catchUp();
        server.runThrough("third rotation");
        sink.catchUp().restart();

        server.purgeBefore("third rotation").runThrough("stock filled");

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("stock filled"));
    }

    @OnNewerRecordings
    void aSemiSynchronousServersTransactionWaitsForItsCommit(Recording recording) {
        follow(recording, "insert", new Start.Latest());
        server.set("rpl_semi_sync_master_enabled", "ON");
        sink.catchUp();

        server.commitSlowly("two tables");
        sink.runUntil(() -> !sink.changes().isEmpty());

        assertThat(server.isCommitting()).isFalse();
    }

    @OnEachRecording
    void aPreparedTransactionOutlivesARestartAndThePurgeOfItsRows(Recording recording) {
        follow(recording, "second rotation", new Start.Earliest()).catchUp().restart();

        server.purgeBefore("second rotation").runThrough("xa rollback");

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("create", "xa rollback"));
        assertThat(sink.checkpointKeys()).noneMatch(key -> key.startsWith("xa"));
    }

    @OnEachRecording
    void aTransactionThatWasPreparedBeforeTheStartIsFoundInTheLog(Recording recording) {
        follow(recording, "second rotation", new Start.Latest()).catchUp();

        server.runThrough("xa rollback");

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("xa commit"));
    }

    @OnEachRecording
    void aCommitWhosePrepareIsNeitherStoredNorInTheLogStops(Recording recording) {
        follow(recording, "second rotation", new Start.Latest()).catchUp();

        server.purgeBefore("second rotation").runThrough("xa commit");

        assertThatThrownBy(sink::catchUp).hasMessageContaining("in a file that the server has purged");
    }

    @OnEachRecording
    void aTableThatIsAdmittedBetweenPrepareAndCommitGetsItsRows(Recording recording) {
        follow(recording, "second rotation", new Start.Earliest())
                .restartWith(Selections.of("items"))
                .catchUp()
                .restartWith(Selections.of());

        server.runThrough("xa commit");

        assertThat(sink.catchUp().changes())
                .last()
                .isEqualTo(Script.changes("xa commit").get(0));
    }

    @OnNewerRecordings
    void aLargePreparedTransactionIsStoredAChunkAtATimeBeforeThePositionPassesIt(Recording recording) {
        Position before =
                follow(recording, "stock altered", new Start.Latest()).catchUp().position();
        server.runThrough("large xa prepare");

        List<Boundary> withChunks = sink.catchUp().boundaries().stream()
                .filter(boundary -> chunksIn(boundary) > 0)
                .toList();

        assertThat(withChunks).hasSizeGreaterThan(2).allMatch(boundary -> chunksIn(boundary) == 1);
        assertThat(withChunks.subList(0, withChunks.size() - 1))
                .allMatch(boundary -> boundary.position().equals(before));
        assertThat(withChunks.get(withChunks.size() - 1).position().file()).isEqualTo(server.endOfLog());
    }

    @OnNewerRecordings
    void aRestartAmongTheChunksOfAPreparedTransactionLosesNoneOfIt(Recording recording) {
        follow(recording, "stock altered", new Start.Latest()).catchUp();
        server.runThrough("fourth rotation");
        sink.runUntil(() ->
                sink.boundaries().stream().mapToLong(ServerReaderTest::chunksIn).sum() == 2);
        sink.restart().catchUp().restart();

        server.purgeBefore("fourth rotation").runThrough("large xa commit");

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("large xa commit"));
        assertThat(sink.checkpointKeys()).noneMatch(key -> key.startsWith("xa"));
    }

    @Test
    void aBinlogInsideInnoDbIsRefusedByName() {
        follow(Recording.MARIADB_11_8, "create", new Start.Earliest());
        server.set("binlog_storage_engine", "InnoDB");

        assertThatThrownBy(sink::catchUp).hasMessageContaining("binlog_storage_engine is InnoDB");
    }

    private static long chunksIn(Boundary boundary) {
        return boundary.entries().stream()
                .filter(entry -> entry.key().startsWith("xa-events/"))
                .count();
    }

    private FakeSink follow(Recording recording, String step, Start start) {
        server = new FakeServer(recording, step);
        sink = new FakeSink(server, start, Selections.of());
        return sink;
    }

    private ChangeStream stream(ChangeRequest request) {
        return new ServerChangeStream(server.access(), ServerGroup.of(FakeServer.SETTINGS), request);
    }

    @AfterEach
    void noConnectionIsLeftOpen() {
        sink.close();
        assertThat(server.openConnections()).isZero();
    }
}
