package dev.tailrace.source.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailrace.domain.source.NameRules;
import dev.tailrace.domain.table.TableName;
import dev.tailrace.fake.FakeServer;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import dev.tailrace.source.core.server.Server;
import dev.tailrace.source.core.server.ServerAccess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;

/** The oracle is what the real server's SHOW CREATE TABLE said after each step. */
class TimelineTest {
    private static final TableName ITEMS = new TableName("shop", "items");

    private ServerAccess access;
    private Server connected;
    private NameRules naming;

    @OnEachRecording
    void laterStatementsAreAppliedInWhateverOrderItIsAsked(Recording recording) {
        Timeline timeline = pinnedAfter(recording, "create");

        for (Recording.Step step : shuffledSteps(recording)) {
            step.tables().keySet().forEach(table -> assertKnows(timeline, step, table));
        }
    }

    @OnEachRecording
    void anAddedColumnAndASwapAreUndoneInWhateverOrderItIsAsked(Recording recording) {
        Timeline timeline = pinnedAfter(recording, "swap");

        for (Recording.Step step : shuffledSteps(recording)) {
            step.tables().keySet().stream()
                    .filter(List.of("orders", "prices", "costs")::contains)
                    .forEach(table -> assertKnows(timeline, step, table));
        }
    }

    @OnEachRecording
    void aMovedColumnCannotBeUndoneAndAskingDoesNotSpoilLaterAnswers(Recording recording) {
        Timeline timeline = pinnedAfter(recording, "truncate");
        StatementPosition before =
                StatementPosition.at(recording.after("compressed").end());

        assertThat(timeline.at(before).table(ITEMS).definition()).isNull();
        assertThat(timeline.isHiddenByLaterDdl(ITEMS, before)).isTrue();
        assertKnows(timeline, recording.after("reorder and rename"), "items");
    }

    private void assertKnows(Timeline timeline, Recording.Step step, String table) {
        TableName name = new TableName("shop", table);
        assertThat(timeline.at(StatementPosition.at(step.end())).table(name).definition())
                .as("%s after '%s'", table, step.name())
                .isNotNull()
                .extracting(definition -> definition.ofRows(name).columns())
                .isEqualTo(Catalogue.parse(name, step.tables().get(table).create(), connected.dialect(), naming)
                        .ofRows(name)
                        .columns());
    }

    private static List<Recording.Step> shuffledSteps(Recording recording) {
        List<Recording.Step> steps = new ArrayList<>(recording.steps());
        steps.removeIf(step ->
                step.end().compareTo(recording.after(Script.LAST_SMALL_STEP).end()) > 0);
        Collections.shuffle(steps, new Random(recording.ordinal()));
        return steps;
    }

    /** Reads the catalogue after the step, and then lets the server go on. */
    private Timeline pinnedAfter(Recording recording, String step) {
        FakeServer server = new FakeServer(recording, step);
        access = server.access();
        connected = access.connect(FakeServer.SETTINGS);
        naming = Catalogue.naming(connected);
        DdlLog log = new DdlLog(access);
        PinnedSchema pinned =
                PinnedSchema.take(new Catalogue(connected, Selections.of().tables(), naming), null, log);
        server.runThrough(Script.LAST_SMALL_STEP);
        return new Timeline(pinned, log);
    }

    @AfterEach
    void close() {
        access.close();
    }
}
