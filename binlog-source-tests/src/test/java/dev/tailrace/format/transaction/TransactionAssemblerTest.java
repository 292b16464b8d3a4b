package dev.tailrace.format.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailrace.domain.change.ChangeEvent;
import dev.tailrace.domain.error.DecodeException;
import dev.tailrace.domain.stream.CommittedTransaction;
import dev.tailrace.fake.Assembly;
import dev.tailrace.fake.OnEachRecording;
import dev.tailrace.fake.RecordedEvent;
import dev.tailrace.fake.Recording;
import dev.tailrace.fake.Script;
import dev.tailrace.fake.Selections;
import dev.tailrace.format.history.FileHistory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class TransactionAssemblerTest {
    private Assembly assembly;

    @OnEachRecording
    void eachStepGivesTheChangesThatItCommits(Recording recording) {
        start(recording);
        for (Recording.Step step : recording.steps()) {
            assertThat(assembly.decode(step.name())).as(step.name()).isEqualTo(Script.changes(step.name()));
            if (step.name().equals(Script.LAST_LOGGED_STEP)) {
                break;
            }
        }
    }

    @OnEachRecording
    void nothingIsOfferedBeforeTheCommit(Recording recording) {
        start(recording);
        List<RecordedEvent> events = recording.events("two tables");
        List<CommittedTransaction> offered = new ArrayList<>();

        assembly.feed(events.subList(0, events.size() - 1), offered::add);
        assertThat(offered).isEmpty();

        assembly.feed(events.subList(events.size() - 1, events.size()), offered::add);
        assertThat(offered).hasSize(1);
    }

    @OnEachRecording
    void aTransactionThatACrashCutShortLeavesNothingInTheNext(Recording recording) {
        start(recording).decode("create");
        List<RecordedEvent> events = recording.events("two tables");
        assembly.feed(events.subList(0, events.size() - 1), passed -> passed.skip(statement -> {}));

        assertThat(assembly.decode("third rotation", "stock filled")).isEqualTo(Script.changes("stock filled"));
    }

    @OnEachRecording
    void theRowsOfAnXaTransactionBelongToItsCommit(Recording recording) {
        start(recording).decode("create", "second rotation");
        List<ChangeEvent> changes = new ArrayList<>();

        assembly.feed(recording.events("xa commit"), each -> each.decode((change, size) -> changes.add(change)));

        RecordedEvent opening = recording.events("xa commit").stream()
                .filter(event -> event.gtid() != null || !recording.hasGtids())
                .findFirst()
                .orElseThrow();
        assertThat(changes).singleElement().extracting(ChangeEvent::transaction).satisfies(transaction -> {
            assertThat(transaction.gtid()).isEqualTo(opening.gtid());
            assertThat(transaction.position()).isEqualTo(opening.start());
        });
    }

    @OnEachRecording
    void aCommitWhosePrepareWasNotReadStopsButSuchARollbackDoesNot(Recording recording) {
        start(recording);

        assertThat(assembly.decode("xa rollback")).isEmpty();
        assertThatThrownBy(() -> assembly.decode("xa commit"))
                .isInstanceOf(DecodeException.class)
                .hasMessageContaining("Pass the earlier files too");
    }

    @OnEachRecording
    void theDdlOfASkippedTransactionStillCounts(Recording recording) {
        start(recording);

        assembly.feed(recording.events("create", "reorder and rename"), passed -> passed.skip(statement -> {}));

        assertThat(assembly.decode("swap", "truncate")).isEqualTo(Script.changes("swap", "truncate"));
    }

    @OnEachRecording
    void onlyAdmittedTablesGiveChanges(Recording recording) {
        start(recording, "orders").decode("create");

        assertThat(assembly.decode("insert", "truncate"))
                .isEqualTo(Script.changes("insert", "truncate").stream()
                        .filter(change -> change.contains(" orders"))
                        .toList());
    }

    private Assembly start(Recording recording, String... tables) {
        assembly = new Assembly(recording, Selections.of(tables), new FileHistory(null));
        return assembly;
    }

    @AfterEach
    void close() {
        assembly.close();
    }
}
