package dev.tailrace.source.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.Start;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.FakeSink;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnThreeRecordings;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/**
 * The table has the script's rows 1 to 4, 1001 and 1002, and between them enough others that the first chunk ends before
 * 1001. After each test, the sink must hold what the real server's SELECT gave.
 */
class SnapshotMergerTest {
    private static final String CHUNK = "SELECT .* FROM `shop`.`stock`.* ORDER BY";
    private static final int FILLERS = 300;

    private FakeServer server;
    private FakeSink sink;

    @OnEachRecording
    void aQuietTableIsCopiedOnceInChunks(Recording recording) {
        copy(recording, "stock filled").catchUp();

        assertThat(sink.changes()).hasSize(FILLERS + 6).allMatch(change -> change.startsWith("SNAPSHOT stock"));
        assertThat(chunksSelected()).isEqualTo(2);
    }

    @OnEachRecording
    void aRowThatChangesWhileItsChunkIsHeldComesOnlyFromTheLog(Recording recording) {
        assertThat(changesOfRow(1, whileHeld(recording, "stock filled", "stock changed")))
                .isEqualTo(Script.changes("stock changed"));
    }

    @OnEachRecording
    void aRowThatIsDeletedWhileItsChunkIsHeldIsNotBroughtBack(Recording recording) {
        assertThat(changesOfRow(2, whileHeld(recording, "stock changed", "stock deleted")))
                .isEqualTo(Script.changes("stock deleted"));
    }

    @OnEachRecording
    void aRowThatMovesOutOfTheHeldChunkIsNotLeftThere(Recording recording) {
        assertThat(changesOfRow(3, whileHeld(recording, "stock deleted", "stock moved ahead")))
                .isEqualTo(Script.changes("stock moved ahead"));
    }

    @OnEachRecording
    void aRowThatMovesIntoTheHeldChunkComesFromTheLog(Recording recording) {
        assertThat(changesOfRow(5, whileHeld(recording, "stock moved ahead", "stock moved back")))
                .isEqualTo(Script.changes("stock moved back"));
    }

    @OnEachRecording
    void aPartialImageIsLaidOverTheHeldRow(Recording recording) {
        assertThat(changesOfRow(4, whileHeld(recording, "stock moved back", "stock changed in part")))
                .containsExactly("UPDATE stock {id=4} to {units=40}", "SNAPSHOT stock {id=4, shelf=d, units=40}");
    }

    @OnEachRecording
    void aRowThatAPartialImageMovesBehindTheCursorIsSelectedByItsKey(Recording recording) {
        assertThat(changesOfRow(6, whileHeld(recording, "stock changed in part", "stock moved back in part")))
                .containsExactly("UPDATE stock {id=1002} to {id=6}", "SNAPSHOT stock {id=6, shelf=z, units=6}");
    }

    @OnEachRecording
    void ddlVoidsTheHeldChunk(Recording recording) {
        copy(recording, "stock moved back in part");
        commitBeforeHighWatermark("stock altered");

        assertThat(sink.catchUp().changes()).startsWith("DDL stock").noneMatch(change -> change.contains("shelf"));
    }

    @OnEachRecording
    void aSelectThatDdlMadeFailIsTriedAgain(Recording recording) {
        copy(recording, "stock moved back in part");
        server.before(CHUNK, () -> server.runThrough("stock altered"));

        assertThat(sink.catchUp().changes()).startsWith("DDL stock").noneMatch(change -> change.contains("shelf"));
    }

    @OnEachRecording
    void aChunkIsNotSelectedUntilWhatTheStreamHasGivenIsCommitted(Recording recording) {
        copy(recording, "stock filled").step();
        server.commitSlowly("stock changed");

        assertThat(changesOfRow(1, sink.catchUp().changes())).endsWith("SNAPSHOT stock {id=1, shelf=a, units=10}");
    }

    @OnEachRecording
    void ddlThatWasNotLoggedBetweenTwoChunksStartsTheCopyAgain(Recording recording) {
        copy(recording, "stock moved back in part")
                .runUntil(() -> !sink.changes().isEmpty());

        server.changeUnlogged(
                "stock",
                any -> withFillers(recording.after("stock altered").tables().get("stock")));

        assertThat(changesOfRow(1, sink.catchUp().changes()))
                .containsExactly(
                        "SNAPSHOT stock {id=1, shelf=a, units=10}", "SNAPSHOT stock {id=1, place=a, units=10}");
    }

    @OnEachRecording
    void aRestartBetweenTwoChunksGoesOnFromTheCursor(Recording recording) {
        copy(recording, "stock filled").runUntil(() -> !sink.changes().isEmpty());
        assertThat(sink.changes()).hasSizeLessThan(FILLERS);

        sink.restart().catchUp();

        assertThat(sink.changes()).hasSize(FILLERS + 6).doesNotHaveDuplicates();
    }

    @OnEachRecording
    void aFinishedCopyIsNotMadeAgain(Recording recording) {
        copy(recording, "stock filled").catchUp().restart().catchUp();

        assertThat(sink.changes()).hasSize(FILLERS + 6);
    }

    /** Whatever the moment of the writes, with a restart right after them or without. */
    @OnThreeRecordings
    void writesAtAnyMomentOfTheCopyLeaveTheSinkEqualToTheTable(Recording recording) {
        for (boolean restarts : new boolean[] {false, true}) {
            for (int moment = 1; ; moment++) {
                copy(recording, "stock filled");
                for (int steps = 0; steps < moment; steps++) {
                    sink.step();
                }
                boolean wasDone = sink.hasCaughtUp();
                server.runThrough("stock moved back in part");
                (restarts ? sink.restart() : sink).catchUp();
                theSinkEqualsTheTable();
                if (wasDone) {
                    break;
                }
            }
        }
    }

    @OnThreeRecordings
    void aConnectionThatIsLostAtAnyQueryLeavesTheSinkEqualToTheTable(Recording recording) {
        int cuts = 1;
        for (int query = 1; cuts > 0; query++) {
            copy(recording, "stock filled");
            commitBeforeHighWatermark("stock moved back in part");
            server.cutQuery(query);

            cuts = sink.catchUpThroughCuts(FakeSink::reconnect);

            assertThat(sink.changes())
                    .filteredOn(change -> !change.startsWith("SNAPSHOT"))
                    .isEqualTo(Script.changes("stock changed", "stock moved back in part"));
            theSinkEqualsTheTable();
        }
    }

    /** The changes when the step commits between the first chunk's SELECT and its high watermark. */
    private List<String> whileHeld(Recording recording, String before, String step) {
        copy(recording, before);
        commitBeforeHighWatermark(step);
        return sink.catchUp().changes();
    }

    private void commitBeforeHighWatermark(String step) {
        server.before(CHUNK, () -> server.before("SHOW (MASTER|BINARY LOG) STATUS", () -> server.runThrough(step)));
    }

    private FakeSink copy(Recording recording, String step) {
        server = new FakeServer(recording, step).changeUnlogged("stock", SnapshotMergerTest::withFillers);
        sink = new FakeSink(server, new Start.Snapshot(), Selections.of("stock"));
        return sink;
    }

    private static Recording.Table withFillers(Recording.Table stock) {
        List<Map<String, String>> rows = new ArrayList<>(stock.rows());
        for (int id = 100; id < 100 + FILLERS; id++) {
            Map<String, String> filler = new HashMap<>(rows.get(0));
            filler.replaceAll((column, value) -> null);
            filler.put("id", Integer.toString(id));
            rows.add(filler);
        }
        return new Recording.Table(stock.create(), stock.altered(), rows);
    }

    private long chunksSelected() {
        return server.queries().stream()
                .filter(sql -> sql.matches(CHUNK + ".*"))
                .count();
    }

    private static List<String> changesOfRow(int id, List<String> changes) {
        return changes.stream()
                .filter(change -> change.contains("id=" + id + ",") || change.contains("id=" + id + "}"))
                .toList();
    }

    @AfterEach
    void theSinkEqualsTheTable() {
        sink.close();
        assertThat(new HashSet<>(sink.rowsOf("stock")))
                .isEqualTo(new HashSet<>(server.tables().get("stock").rows()));
        assertThat(server.openConnections()).isZero();
    }
}
