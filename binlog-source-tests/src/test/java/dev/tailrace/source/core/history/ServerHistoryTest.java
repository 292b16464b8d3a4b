package dev.tailrace.source.core.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.error.TransientException;
import dev.tailrace.domain.position.FilePosition;
import dev.tailrace.domain.source.ChangeRequest;
import dev.tailrace.domain.source.Start;
import dev.tailrace.domain.table.Column;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.FakeSink;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.OnThreeRecordings;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import dev.tailrace.source.core.server.ServerAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class ServerHistoryTest {
    private static final String LAST_STEP = "after unlogged rename";

    private FakeServer server;
    private FakeSink sink;

    @OnEachRecording
    void aStartInThePastUndoesLaterDdlInTodaysCatalogue(Recording recording) {
        server = new FakeServer(recording, "truncate").purgeBefore("insert");

        follow(new Start.Earliest(), "orders").catchUp();

        assertThat(sink.changes()).isEqualTo(changesOf("orders", "insert", "truncate"));
    }

    @OnEachRecording
    void whatCannotBeUndoneIsWorkedOutFromTheCreateInAnEarlierFile(Recording recording) {
        server = new FakeServer(recording, "truncate");

        follow(new Start.AtOffset(recording.after("first rotation").end())).catchUp();

        assertThat(sink.changes()).isEqualTo(Script.changes("insert", "truncate"));
    }

    @OnThreeRecordings
    void aSearchForDdlThatIsCutAtEveryEventChangesNothing(Recording recording) {
        server = new FakeServer(recording, "truncate");
        server.events().forEach(server::cutSearchBefore);

        follow(new Start.AtOffset(recording.after("first rotation").end()));

        assertThat(sink.catchUpThroughCuts(FakeSink::reconnect)).isGreaterThan(50);
        assertThat(sink.changes()).isEqualTo(Script.changes("insert", "truncate"));
    }

    @OnEachRecording
    void aTransactionThatFailsHalfDecodedLeavesNoTraceInTheHistory(Recording recording) {
        server = new FakeServer(recording, "first rotation");
        Set<FilePosition> tried = new HashSet<>();
        follow(new Start.Latest()).catchUp().whileDecoding(change -> {
            if (tried.add(change.transaction().position())) {
                throw new TransientException("The first try fails.");
            }
        });

        for (String step : List.of(Script.LAST_LOGGED_STEP, LAST_STEP)) {
            server.runThrough(step);
            assertThat(sink.catchUpThroughCuts(FakeSink::reconnect)).isPositive();
        }

        assertThat(sink.changes()).isEqualTo(Script.changes("insert", LAST_STEP));
    }

    @OnEachRecording
    void withoutThatFileItStopsUntilASchemaFileHasTheTable(Recording recording, @TempDir Path folder)
            throws IOException {
        server = new FakeServer(recording, "truncate").purgeBefore("insert");
        follow(new Start.Earliest());
        assertThatThrownBy(sink::catchUp)
                .isInstanceOf(DecodeException.class)
                .hasMessageContainingAll("shop.items had here are not known", "the sink's 'schema'");
        assertThat(sink.changes()).isEmpty();

        String create = recording.after("create").tables().get("items").create();
        Path schema = Files.writeString(folder.resolve("schema.sql"), "USE shop;\n" + create + ";\n");
        sink.restartWith(Selections.withSchemaFile(schema)).catchUp();

        assertThat(sink.changes()).isEqualTo(Script.changes("insert", "truncate"));
    }

    @OnEachRecording
    void theCheckpointKeepsDefinitionsThatNeitherTheLogNorTheCatalogueStillHas(Recording recording) {
        server = new FakeServer(recording, "first rotation");
        follow(new Start.Latest()).catchUp().restart();

        server.runThrough("truncate").purgeBefore("insert");

        assertThat(storedColumnsOf("items")).containsExactly("id", "name", "price");
        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes("insert", "truncate"));
        assertThat(storedColumnsOf("items")).containsExactly("cost", "id", "name");
    }

    @OnEachRecording
    void ddlWhileTheCatalogueIsBeingReadIsNotMissed(Recording recording) {
        server = new FakeServer(recording, "compressed");
        server.before("SHOW CREATE TABLE `shop`.`orders`", () -> server.runThrough("swap"));

        follow(new Start.Latest()).catchUp();

        assertThat(storedColumnsOf("items")).containsExactly("cost", "id", "name");
        assertThat(storedColumnsOf("prices")).containsExactly("cents", "item");
        assertThat(storedColumnsOf("costs")).containsExactly("id", "price");
    }

    @OnEachRecording
    void aRenameThatWasNotLoggedIsAdoptedAtTheNextRowAndStored(Recording recording) {
        server = new FakeServer(recording, Script.LAST_LOGGED_STEP);
        follow(new Start.Latest()).catchUp();

        server.runThrough(LAST_STEP);

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes(LAST_STEP));
        assertThat(storedColumnsOf("prices")).containsExactly("cents", "article");
    }

    @OnEachRecording
    void aReaderThatIsBehindGivesTheRowsOnEachSideOfSuchARenameTheirOwnNames(Recording recording) {
        server = new FakeServer(recording, "large xa commit");
        follow(new Start.Latest()).catchUp().restart();

        server.runThrough(LAST_STEP);

        assertThat(sink.catchUp().changes()).isEqualTo(Script.changes(Script.LAST_LOGGED_STEP, LAST_STEP));
    }

    @OnEachRecording
    void rowsThatCouldBeOnEitherSideOfSuchARenameStopTheReader(Recording recording) {
        server = new FakeServer(recording, "create");
        follow(new Start.Latest()).catchUp().restart();

        server.runThrough("insert")
                .changeUnlogged(
                        "items",
                        items -> new Recording.Table(
                                items.create().replace("`name`", "`title`"), items.altered() + 3600, items.rows()));

        assertThatThrownBy(sink::catchUp)
                .isInstanceOf(DecodeException.class)
                .hasMessageContainingAll("shop.items", "nothing proves which one these rows have");
        assertThat(sink.changes()).isEmpty();
    }

    private List<String> storedColumnsOf(String table) {
        ChangeRequest stored = sink.request();
        TableName name = new TableName("shop", table);
        try (ServerAccess access = server.access()) {
            ServerHistory history = new ServerHistory(
                    access, access.connect(FakeServer.SETTINGS), stored.selection(), stored.checkpoint());
            return history.knownDefinition(name).ofRows(name).columns().stream()
                    .map(Column::name)
                    .toList();
        }
    }

    private static List<String> changesOf(String table, String first, String last) {
        return Script.changes(first, last).stream()
                .filter(change -> change.contains(" " + table))
                .toList();
    }

    private FakeSink follow(Start start, String... tables) {
        sink = new FakeSink(server, start, Selections.of(tables));
        return sink;
    }

    @AfterEach
    void close() {
        sink.close();
    }
}
