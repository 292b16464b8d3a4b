package dev.tailrace.source.core.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Start;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.FakeSink;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnNewerRecordings;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import dev.tailrace.source.core.continuity.ServerBehindException;
import dev.tailrace.source.core.hosts.HostStatus;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** In each test a sink has read the log up to the end of the savepoint, in the second file, and has stopped. */
class ResumptionTest {
    private static final String STOPPED_AFTER = "savepoint";
    private static final String RESET = "was reset or restored";

    private FakeServer server;
    private FakeSink sink;

    @OnEachRecording
    void theSameServerGoesOn(Recording recording) {
        stopSink(recording).runThrough("truncate");

        assertThat(prove().resumePoint().position()).isEqualTo(sink.position());
        assertGoesOnTo("truncate");
    }

    @OnEachRecording
    void aPurgeOfFilesThatWereReadDoesNoHarm(Recording recording) {
        stopSink(recording).runThrough("truncate").purgeBefore(STOPPED_AFTER);

        assertGoesOnTo("truncate");
    }

    @OnEachRecording
    void aPurgeOfUnreadTransactionsStops(Recording recording) {
        stopSink(recording).runThrough("truncate").purgeBefore("second rotation");

        assertThatThrownBy(this::prove).hasMessageContainingAll("has purged", "which the sink still needs");
    }

    @OnNewerRecordings
    void gtidsProveThatAPurgedFileHadNothingMoreToRead(Recording recording) {
        stopSink(recording).runThrough("xa in one phase");
        sink.catchUp().restart();

        server.runThrough("truncate").purgeBefore("second rotation");

        assertGoesOnTo("truncate");
    }

    @OnEachRecording
    void aResetIsNoticedEvenOnceTheNewLogHasTheSameOffsetsAndGtids(Recording recording) {
        stopSink(recording).resetAndRunThrough("truncate");

        assertThatThrownBy(this::prove).hasMessageContaining(RESET);
    }

    @OnEachRecording
    void aResetIsNoticedBeforeTheNewLogHasReachedThePositionsFile(Recording recording) {
        stopSink(recording).resetAndRunThrough("create");

        assertThatThrownBy(this::prove).hasMessageContaining(RESET);
    }

    @OnEachRecording
    void aServerThatLostTheEndOfItsLogIsRefused(Recording recording) {
        stopSink(recording).runThrough("insert");

        assertThatThrownBy(this::prove).hasMessageContaining("lost the end of its log");
    }

    @OnNewerRecordings
    void anotherServerWithTheSameHistoryGoesOnByGtid(Recording recording) {
        stopSink(recording).becomeAnother().runThrough("truncate");

        assertThat(prove().skipped())
                .isEqualTo(recording.parseGtids(recording.after(STOPPED_AFTER).gtids()));
        assertGoesOnTo("truncate");
    }

    @OnNewerRecordings
    void anotherServerThatIsBehindIsRefusedUntilItHasCaughtUp(Recording recording) {
        stopSink(recording).becomeAnother().runThrough("insert");
        assertThatThrownBy(this::prove).isInstanceOf(ServerBehindException.class);

        server.runThrough("truncate");

        assertGoesOnTo("truncate");
    }

    @OnNewerRecordings
    void anotherServerThatHasPurgedUnreadTransactionsIsRefused(Recording recording) {
        stopSink(recording).becomeAnother().runThrough("truncate").purgeBefore("second rotation");

        assertThatThrownBy(this::prove).hasMessageContainingAll("has purged", "which the sink still needs");
    }

    @Test
    void withoutGtidsAnotherServerIsRefused() {
        stopSink(Recording.MYSQL_5_7).becomeAnother().runThrough("truncate");

        assertThatThrownBy(this::prove).hasMessageContaining("Without GTIDs it means nothing there");
    }

    @Test
    void aServerOfTheOtherFlavourIsRefused() {
        stopSink(Recording.MARIADB_10_11);
        server = new FakeServer(Recording.MYSQL_8_4, "truncate");

        assertThatThrownBy(this::prove).hasMessageContaining("is not one of MySQL 8.4");
    }

    private FakeServer stopSink(Recording recording) {
        server = new FakeServer(recording, STOPPED_AFTER);
        sink = new FakeSink(server, new Start.Earliest(), Selections.of());
        sink.catchUp().restart();
        return server;
    }

    private Resumption.Proof prove() {
        ChangeRequest request = sink.request();
        try (ServerAccess access = server.access()) {
            Server connected = access.connect(FakeServer.SETTINGS);
            return new Resumption(
                            access,
                            connected,
                            HostStatus.of(connected, null),
                            ResumePoint.of(request),
                            request.selection().tables())
                    .prove(false);
        }
    }

    private void assertGoesOnTo(String step) {
        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("create", step));
    }

    @AfterEach
    void close() {
        sink.close();
    }
}
